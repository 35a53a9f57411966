// Finds places in wikitext by their fingerprints. It must cut and fingerprint a text exactly as the bot's
// anchors.py does. A passage is a line, or about a sentence of one; an anchor names a run of passages.

const INERT = /<!--[^]*?(?:-->|$)|<(nowiki|pre)>[^]*?(?:<\/\1>|$)/g,
	PASSAGE_END = new RegExp( INERT.source + '|(\\n|[.>] (?=[^ \\n]))', 'g' ),
	BETWEEN_NAMES = /[=|<>{}]| (?:group|follow|extends|details|dir) *=/,
	WIDTH = 9; // of a fingerprint and the space after it

function hex( text ) {
	return ( fingerprint( text ) + 0x100000000 ).toString( 16 ).slice( 1 );
}

/** `find` gives the run of `passages` that an anchor names, or null unless there is just one. */
function readPassages( text ) {
	const passages = text.replace( PASSAGE_END, ( all, tag, end ) => end ? all + '\0' : all ).split( '\0' ),
		whole = passages.map( ( passage, at ) => hex( passage + ( /^ *[|}]/.test( passages[ at + 1 ] || '' ) ? '|' : '' ) ) ).join( ' ' );

	function find( anchor ) {
		const at = whole.indexOf( anchor );
		return at < 0 || whole.includes( anchor, at + 1 ) ? null : { start: at / WIDTH, end: ( at + anchor.length + 1 ) / WIDTH };
	}

	return { passages, find };
}

/** Whether each of the names, such as a reference's, is mentioned in tags and templates just as it was. */
function namesStand( text, names ) {
	const mentions = new Map( Object.keys( names ).map( ( name ) => [ name, [] ] ) );
	text.replace( INERT, '' ).split( BETWEEN_NAMES ).forEach( ( written ) => {
		( mentions.get( hex( written.replace( /[ \t\n"'/_]/g, '' ) ) ) || [] ).push( written );
	} );
	return Array.from( mentions ).every( ( [ name, own ] ) => fingerprint( own.join( '|' ) ) === names[ name ] );
}
