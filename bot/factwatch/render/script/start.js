function markArticle( page ) {
	const content = document.querySelector( '#mw-content-text .mw-parser-output' );
	if ( !page.marks.length || !content || content.querySelector( '.factwatch-mark, .factwatch-note' ) ) {
		return;
	}
	const boxes = Array.from( content.querySelectorAll( BOXES ) ).filter( ( box ) => !box.parentElement.closest( BOXES ) ),
		cells = [].concat( ...boxes.map( cellsOf ) ),
		edited = page.revision !== config.wgCurRevisionId;
	mw.util.addCSS( SETTINGS.style.join( '\n' ) );
	watchCards();
	const unplaced = page.marks.filter( ( mark, number ) => {
		const cell = locate( mark, cells, edited );
		if ( cell ) {
			addMarker( cell.node, mark, page, number );
		}
		return !cell;
	} );
	// After an edit, a value that cannot be found may well have been updated.
	if ( unplaced.length && !edited ) {
		( boxes[ 0 ] || content.firstChild ).before( note( unplaced, page ) );
	}
}

/** Anyone can edit a list, so a row only names a finding. */
function offerFixes() {
	const places = document.querySelectorAll( '#mw-content-text .factwatch-fix[data-page][data-code]' );
	if ( places.length ) {
		mw.util.addCSS( SETTINGS.style.join( '\n' ) );
	}
	places.forEach( ( place ) => {
		const pageId = Number( place.dataset.page ),
			fix = fixButton( place.textContent, pageId, place.dataset.code, () => loadMarks( pageId, 0 ) );
		place.parentElement.append( fix.problem );
		place.replaceWith( fix.node );
	} );
}

if ( config.wgAction === 'view' ) {
	$( offerFixes );
	if ( config.wgNamespaceNumber === 0 && config.wgArticleId && config.wgRevisionId === config.wgCurRevisionId &&
		!config.wgDiffNewId && !config.wgIsRedirect
	) {
		$.when( loadMarks( config.wgArticleId, 600 ), $.ready ).then( markArticle );
	}
}
