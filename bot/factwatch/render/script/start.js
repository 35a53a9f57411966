/** The marks that are known to hold still. After an edit, the wikitext tells. */
function standing( page ) {
	if ( page.revision === config.wgCurRevisionId || !page.marks.length ) {
		return $.when( page.marks );
	}
	return $.get( mw.util.wikiScript(), { oldid: config.wgCurRevisionId, action: 'raw' }, null, 'text' ).then( ( text ) => {
		const { find } = readPassages( text + '\n' );
		return page.marks.filter( ( mark ) => mark.anchors && mark.anchors.every( find ) );
	}, () => [] );
}

function markArticle( page, sure ) {
	const content = document.querySelector( '#mw-content-text .mw-parser-output' );
	if ( !page.marks.length || !content || content.querySelector( '.factwatch-mark, .factwatch-note' ) ) {
		return;
	}
	const boxes = Array.from( content.querySelectorAll( BOXES ) ).filter( ( box ) => !box.parentElement.closest( BOXES ) ),
		cells = [].concat( ...boxes.map( cellsOf ) );
	mw.util.addCSS( SETTINGS.style.join( '\n' ) );
	watchCards();
	const unplaced = page.marks.filter( ( mark, number ) => {
		const isSure = sure.includes( mark ),
			cell = locate( mark, cells, !isSure ),
			node = mark.place === 'sentence' ? isSure && tintSentence( mark.value, content, tint( mark ) ) : cell && cell.node;
		if ( node ) {
			addMarker( node, mark, page, number );
		}
		// After an edit, a value that cannot be found may well have been updated.
		return !node && isSure;
	} );
	if ( unplaced.length ) {
		( boxes[ 0 ] || content.firstChild ).before( note( unplaced, page ) );
	}
}

/** Anyone can edit a list, so a row only names a finding. */
function offerFixes() {
	const places = document.querySelectorAll( '#mw-content-text .factwatch-fix[data-article][data-code]' );
	if ( places.length ) {
		mw.util.addCSS( SETTINGS.style.join( '\n' ) );
	}
	places.forEach( ( place ) => {
		const pageId = Number( place.dataset.article ),
			codes = [ place.dataset.code, ...( place.dataset.others || '' ).split( ' ' ) ],
			fix = fixButton( place.textContent, pageId, codes, () => loadMarks( pageId, 0 ), $.noop );
		place.parentElement.append( fix.problem );
		place.replaceWith( fix.node );
	} );
}

if ( config.wgAction === 'view' ) {
	$( offerFixes );
	if ( config.wgNamespaceNumber === 0 && config.wgArticleId && config.wgRevisionId === config.wgCurRevisionId &&
		!config.wgDiffNewId && !config.wgIsRedirect
	) {
		$.when( loadMarks( config.wgArticleId, 600 ), $.ready ).then(
			( page ) => standing( page ).then( ( sure ) => markArticle( page, sure ) )
		);
	}
}
