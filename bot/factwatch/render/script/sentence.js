// Finds a sentence in an article's prose.

/** The text nodes that readers see outside infoboxes, references and the script's own cards. */
function proseNodes( content ) {
	const walker = document.createTreeWalker( content, NodeFilter.SHOW_TEXT ),
		skipped = [ BOXES, UNSEEN, '.references', '.factwatch-mark' ].join( ', ' ),
		nodes = [];
	while ( walker.nextNode() ) {
		if ( !walker.currentNode.parentElement.closest( skipped ) ) {
			nodes.push( walker.currentNode );
		}
	}
	return nodes;
}

/**
 * Gives a sentence's words a class, and returns an empty element after them. Returns null unless the
 * prose has the sentence once, word for word. A long one comes cut short.
 */
function tintSentence( sentence, content, className ) {
	const nodes = proseNodes( content ),
		words = sentence.replace( /…$/, '' ).trim().split( /\s+/ ).map( mw.util.escapeRegExp ),
		pieces = nodes.map( ( node ) => node.data ).join( '' ).split( new RegExp( '(' + words.join( '\\s*' ) + ')' ) );
	if ( pieces.length !== 3 ) {
		return null;
	}
	let start = pieces[ 0 ].length,
		end = start + pieces[ 1 ].length,
		last;
	nodes.forEach( ( node ) => {
		const length = node.length;
		if ( start < length && end > 0 ) {
			const range = new Range();
			range.setStart( node, Math.max( start, 0 ) );
			range.setEnd( node, Math.min( end, length ) );
			range.surroundContents( last = element( 'span', className ) );
		}
		start -= length;
		end -= length;
	} );
	return ( last.closest( 'a' ) || last ).insertAdjacentElement( 'afterend', element( 'span', '' ) );
}
