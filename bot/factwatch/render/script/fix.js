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
				const name = part.children[ 0 ],
					value = part.children[ part.children.length - 1 ];
				return [ read( name ), { name, value, text: read( value ) } ];
			} ) )
		} ) )
	};
}

/** Where a field's value stands, without the spaces and comments around it. */
function valueSpan( masked, field ) {
	const value = masked.slice( field.value.start, field.value.end ),
		start = field.value.start + value.match( field.text ? /^[\s\0]*/ : /^[ \t]*/ )[ 0 ].length;
	return { start, end: field.text ? field.value.start + value.replace( /[\s\0]+$/, '' ).length : start };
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

/** The replacement that gives a template a new field, after the `model` and laid out like it. */
function newField( masked, model, name, value ) {
	const span = valueSpan( masked, model ),
		[ , indent, word, padding ] = masked.slice( model.name.start, model.name.end ).match( /^(\s*)([^]*?)(\s*)$/ ),
		separator = masked.slice( 0, model.name.start - 1 ).match( /\n[ \t]*$| ?$/ )[ 0 ],
		width = padding.length > 1 ? Math.max( 1, word.length + padding.length - name.length ) : padding.length,
		gap = masked[ model.value.start ] === ' ' ? ' ' : '',
		end = span.end + masked.slice( span.end ).match( /^(?:[ \t]*\0+)*/ )[ 0 ].length;
	return { start: end, end, text: separator + '|' + indent + name + ' '.repeat( width ) + '=' + gap + value };
}

/**
 * The wikitext with a fix applied, or null if a field that it rests on has changed.
 * The finding's own field comes first. A field's `parts` are new words, or ranges to copy from the
 * present values laid end to end.
 */
function patched( text, xml, fix ) {
	const { masked, templates } = readTemplates( xml ),
		holds = ( box, field ) => fingerprint( box.fields.has( field.name ) ? box.fields.get( field.name ).text : '' ) === field.was,
		box = only( templates.filter(
			( one ) => fingerprint( one.name ) === fix.template && fix.fields.every( ( field ) => holds( one, field ) )
		) );
	if ( !box || masked.length !== text.length ) {
		return null;
	}
	const present = fix.fields.map( ( field ) => box.fields.get( field.name ) ),
		spans = present.map( ( field ) => field && valueSpan( masked, field ) ),
		values = spans.map( ( span ) => span ? characters( text, masked, span ) : [] ),
		all = [].concat( ...values );

	function replacement( field, index ) {
		const unkept = new Set( values[ index ] ),
			copy = ( one ) => ( unkept.delete( one ) ? one.comments : '' ) + one.character,
			words = field.parts.map( ( part ) => typeof part === 'string' ? part : all.slice( ...part ).map( copy ).join( '' ) ),
			value = words.concat( Array.from( unkept, ( one ) => one.comments ) ).join( '' );
		if ( !spans[ index ] ) {
			return newField( masked, present[ 0 ], field.name, value );
		}
		const lacksGap = !present[ index ].text && masked.slice( spans[ index ].start - 2, spans[ index ].start ) === ' =';
		return Object.assign( { text: ( lacksGap ? ' ' : '' ) + value }, spans[ index ] );
	}

	// From the end, so that the offsets hold.
	return fix.fields.map( ( field, index ) => field.parts && replacement( field, index ) ).filter( Boolean )
		.sort( ( a, b ) => a.start - b.start )
		.reduceRight( ( result, one ) => result.slice( 0, one.start ) + one.text + result.slice( one.end ), text );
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
				const mark = page.marks.find( ( one ) => one.code === code && one.fix );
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
