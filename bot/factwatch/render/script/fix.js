// Opens the edit form with a patch in it, and shows the changes. It never saves.
// The patch comes from the bot's JSON page alone, and only a click applies it: no address does.

/**
 * Fills in the wiki's own form, which knows the editor's preferences and guards against edit
 * conflicts, and asks it to show the changes. Gives false if the fix no longer applies.
 */
function showChanges( pageId, fix, target ) {
	return $.get( mw.util.wikiScript(), { curid: pageId, action: 'submit' } ).then( ( html ) => {
		const form = new DOMParser().parseFromString( html, 'text/html' ).getElementById( 'editform' ),
			box = form && form.elements.wpTextbox1;
		if ( !box ) {
			return $.Deferred().reject();
		}
		const text = patched( box.value, fix );
		if ( text === null ) {
			return false;
		}
		form.append( Object.assign( element( 'input', '' ), { name: 'wpDiff', value: '1' } ) );
		document.body.append( Object.assign( form, { hidden: true, target } ) );
		box.value = text;
		form.elements.wpSummary.value = fix.summary;
		form.submit();
		setTimeout( () => form.remove() );
		return true;
	} );
}

function hasFix( page, code ) {
	return Boolean( page.fix ) && page.fix.codes.includes( code );
}

/**
 * `loading` gives the article's marks, and `reveal` is called before a refusal is scrolled to.
 * With Ctrl or Command, the form opens in a new tab.
 */
function fixButton( label, pageId, codes, loading, reveal ) {
	const problem = element( 'span', 'factwatch-problem' ),
		node = button( 'factwatch-fix-button', label, ( event ) => {
			let say = SETTINGS.messages;
			node.disabled = true;
			problem.textContent = '';
			loading().then( ( page ) => {
				say = page.say;
				return codes.some( ( code ) => hasFix( page, code ) ) &&
					showChanges( pageId, page.fix, event.ctrlKey || event.metaKey ? '_blank' : '_self' );
			} ).then( ( shown ) => shown ? '' : say.fix_changed, () => say.fix_failed ).then( ( message ) => {
				problem.textContent = message;
				node.disabled = false;
				if ( message ) {
					reveal();
					node.focus( { preventScroll: true } );
					problem.scrollIntoView( { block: 'nearest', inline: 'nearest' } );
				}
			} );
		} );
	problem.setAttribute( 'role', 'alert' );
	return { node, problem };
}
