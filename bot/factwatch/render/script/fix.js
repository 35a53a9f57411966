// Opens the edit form with a patch in it, and shows the changes. It never saves.
// The patch comes from the bot's JSON page alone, and only a click applies it: no address does.

const COMMENT = '\0'; // stands for each character of a comment, and cannot occur in a page

/**
 * The templates of a page, from the tree of MediaWiki's own preprocessor, with the offsets of their
 * named parameters. `masked` is the wikitext with its comments blanked.
 */
function readTemplates( xml ) {
	const EDGES = { template: [ '{{', '}}' ], tplarg: [ '{{{', '}}}' ], part: [ '|', '' ], ext: [ '<', '' ] },
		templates = [];
	let masked = '';

	function walk( node ) {
		const start = masked.length;
		if ( node.nodeType === Node.TEXT_NODE ) {
			masked += node.data;
		} else if ( node.tagName === 'comment' ) {
			masked += node.textContent.replace( /<!--[^]*?(-->|$)/g, ( comment ) => COMMENT.repeat( comment.length ) );
		} else {
			const [ opening, closing ] = EDGES[ node.tagName ] || [ '', '' ];
			masked += opening;
			const children = Array.from( node.childNodes, walk );
			masked += closing;
			if ( node.tagName === 'attr' ) {
				masked += node.nextSibling ? '>' : '/>';
			} else if ( node.tagName === 'template' ) {
				templates.push( children );
			}
			return { start, end: masked.length, children };
		}
		return null;
	}

	walk( new DOMParser().parseFromString( xml, 'text/xml' ).documentElement );
	const read = ( span ) => masked.slice( span.start, span.end ).split( COMMENT ).join( '' ).trim();
	return {
		masked,
		templates: templates.map( ( [ title, ...parts ] ) => ( {
			name: read( title ).replace( /^[^ :]*:/, '' ).replace( /[_\s]+/g, ' ' ).trim().toLowerCase(),
			// Of two equal names the last counts.
			fields: new Map( parts.map( ( part ) => {
				const span = part.children[ part.children.length - 1 ];
				return [ read( part.children[ 0 ] ), { span, text: read( span ) } ];
			} ) )
		} ) )
	};
}

/** Where a value stands, without the spaces and comments around it. */
function trimmed( masked, span ) {
	const value = masked.slice( span.start, span.end );
	return { start: span.start + value.search( /[^\s\0]|$/ ), end: span.start + value.replace( /[\s\0]+$/, '' ).length };
}

/** A span's characters, each with the comments that stand before it. */
function characters( text, masked, span ) {
	let at = span.start;
	return ( masked.slice( span.start, span.end ).match( /\0*[^\0]/gu ) || [] ).map( ( piece ) => {
		const comments = text.slice( at, at + piece.lastIndexOf( COMMENT ) + 1 );
		at += piece.length;
		return { comments, character: piece.slice( comments.length ) };
	} );
}

/**
 * The wikitext with a fix applied, or null if a field that it rests on has changed.
 * A field's `parts` are new words, or ranges to copy from the fields' present values laid end to end.
 */
function patched( text, xml, fix ) {
	const { masked, templates } = readTemplates( xml ),
		holds = ( box, field ) => fingerprint( box.fields.has( field.name ) ? box.fields.get( field.name ).text : '' ) === field.was,
		box = only( templates.filter(
			( template ) => fingerprint( template.name ) === fix.template && fix.fields.every( ( field ) => holds( template, field ) )
		) );
	if ( !box || masked.length !== text.length ) {
		return null;
	}
	const fields = fix.fields.filter( ( field ) => box.fields.has( field.name ) ).map( ( field ) => {
			const span = trimmed( masked, box.fields.get( field.name ).span );
			return { parts: field.parts, span, characters: characters( text, masked, span ) };
		} ),
		all = [].concat( ...fields.map( ( field ) => field.characters ) );

	function newValue( field ) {
		const unkept = new Set( field.characters ),
			copy = ( piece ) => ( unkept.delete( piece ) ? piece.comments : '' ) + piece.character,
			words = field.parts.map( ( part ) => typeof part === 'string' ? part : all.slice( ...part ).map( copy ).join( '' ) );
		return words.concat( Array.from( unkept, ( piece ) => piece.comments ) ).join( '' );
	}

	// From the end, so that the offsets hold.
	return fields.filter( ( field ) => field.parts ).sort( ( a, b ) => b.span.start - a.span.start ).reduce(
		( result, field ) => result.slice( 0, field.span.start ) + newValue( field ) + result.slice( field.span.end ), text
	);
}

/**
 * Fills in the wiki's own form, which knows the editor's preferences and guards against edit
 * conflicts, and asks it to show the changes. Gives false if the fix no longer applies.
 */
function showChanges( pageId, fix, target ) {
	return $.get( mw.util.wikiScript(), { curid: pageId, action: 'submit' } ).then( ( html ) => {
		const form = new DOMParser().parseFromString( html, 'text/html' ).getElementById( 'editform' ),
			box = form && form.elements.wpTextbox1,
			request = { action: 'expandtemplates', prop: 'parsetree', format: 'json' };
		if ( !box ) {
			return $.Deferred().reject();
		}
		return $.post( mw.util.wikiScript( 'api' ), Object.assign( { text: box.value }, request ) ).then( ( reply ) => {
			const text = patched( box.value, reply.expandtemplates.parsetree, fix );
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
	} );
}

/** `loading` gives the article's marks. With Ctrl or Command, the form opens in a new tab. */
function fixButton( label, pageId, code, loading ) {
	const problem = element( 'span', 'factwatch-problem' ),
		node = button( 'factwatch-fix-button', label, ( event ) => {
			let say = SETTINGS.messages;
			node.disabled = true;
			problem.textContent = '';
			loading().then( ( page ) => {
				const mark = page.marks.find( ( candidate ) => candidate.code === code && candidate.fix );
				say = page.say;
				return mark && showChanges( pageId, mark.fix, event.ctrlKey || event.metaKey ? '_blank' : '_self' );
			} ).then( ( shown ) => shown ? '' : say.fix_changed, () => say.fix_failed ).then( ( message ) => {
				problem.textContent = message;
				node.disabled = false;
			} );
		} );
	problem.setAttribute( 'role', 'alert' );
	return { node, problem };
}
