/**
 * An edit form's wikitext with a fix made, or null if anything that the fix rests on has changed.
 * A change's `parts` are new words, or ranges to copy from all that the fix replaces and rests on, laid end to end.
 */
function patched( text, fix ) {
	const { passages, find } = readPassages( text ),
		runs = fix.changes.map( ( change ) => find( change.anchor ) ),
		kept = fix.anchors.map( find ),
		isInOrder = ( run, at ) => run && ( !at || runs[ at - 1 ].end <= run.start );
	if ( !runs.every( isInOrder ) || !kept.every( Boolean ) || !namesStand( text, fix.names ) ) {
		return null;
	}
	const old = Array.from( runs.concat( kept ).map( ( run ) => passages.slice( run.start, run.end ).join( '' ) ).join( '' ) );
	runs.forEach( ( run, at ) => {
		const words = fix.changes[ at ].parts.map( ( part ) => typeof part === 'string' ? part : old.slice( ...part ).join( '' ) );
		passages.fill( '', run.start, run.end )[ run.start ] = words.join( '' );
	} );
	return passages.join( '' );
}
