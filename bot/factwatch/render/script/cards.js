// A mark in an article, and the card that explains it.

const MARGIN = 8; // pixels
let opened = null; // the one card that is open: its marker, button and card, and whether a click pinned it

function link( label, href ) {
	return Object.assign( element( 'a', '', [ label ] ), { href, rel: 'nofollow noreferrer' } );
}

function isWebAddress( url ) {
	return /^https?:\/\//.test( url );
}

/** It is named by the host that the browser would go to. */
function sourceLink( url ) {
	const node = link( '', url );
	node.append( node.hostname.replace( /^www\./, '' ) );
	return node;
}

function line( children ) {
	return element( 'span', 'factwatch-line', children );
}

function heading( mark, say ) {
	return mark.tier === 'due' ? say.mark_due : say.mark_label;
}

function tint( mark ) {
	return mark.tier === 'due' ? 'factwatch-due-value' : 'factwatch-value';
}

/** `reveal` brings it into view again. */
function explanation( mark, page, reveal ) {
	const say = page.say,
		evidence = ( mark.links || [] ).filter( ( source ) => isWebAddress( source.url ) ).map( ( source ) => link( source.label, source.url ) ),
		diffs = mark.diffs.map( ( [ revision, label ] ) => link( label, mw.util.getUrl( 'Special:Diff/' + Number( revision ) ) ) ),
		dismissals = [ say.wrong, say.hide ].map( ( word ) => link( word, mw.util.getUrl( page.ignore, {
			action: 'edit', section: 'new', nosummary: 1, preload: page.ignore, 'preloadparams[]': mark.line + ' ' + word
		} ) ) ),
		edit = link( say.edit, mw.util.getUrl( config.wgPageName, { action: 'edit' } ) ),
		fix = hasFix( page, mark.code ) && fixButton( say.fix, config.wgArticleId, [ mark.code ], () => $.when( page ), reveal );
	return [
		line( [ mark.why ] ),
		mark.expected && line( [ element( 'b', '', [ mark.expected ] ), ' ', mark.advice || '' ] ),
		isWebAddress( mark.source ) && line( [ say.mark_source, ' ', sourceLink( mark.source ) ] ),
		diffs.length + evidence.length && line( diffs.concat( evidence ) ),
		fix && page.fix.codes.length > 1 && line( [ say.fix_together ] ),
		line( [ fix ? fix.node : '', edit, element( 'span', 'factwatch-dismiss', [ say.mark_dismiss, ' ', ...dismissals ] ) ] ),
		fix && fix.problem
	].filter( Boolean );
}

function placeCard() {
	const card = opened.card,
		anchor = opened.button.getBoundingClientRect(),
		left = Math.min( anchor.right + 2 * MARGIN, document.documentElement.clientWidth - MARGIN ) - card.offsetWidth,
		roomBelow = window.innerHeight - anchor.bottom,
		isBelow = card.scrollHeight < roomBelow - MARGIN || roomBelow > anchor.top;
	card.style.maxHeight = ( isBelow ? roomBelow : anchor.top ) - MARGIN + 'px';
	card.style.left = Math.max( MARGIN, left ) + 'px';
	card.style.top = ( isBelow ? anchor.bottom : anchor.top - card.offsetHeight ) + 'px';
}

/** As a popover, where the browser has them, no part of a skin can cover it. */
function showCard( parts, isShown ) {
	parts.card.hidden = !isShown;
	parts.button.setAttribute( 'aria-expanded', isShown );
	if ( parts.card.togglePopover ) {
		parts.card.togglePopover( isShown );
	}
}

function closeCard() {
	if ( opened ) {
		if ( opened.card.contains( document.activeElement ) ) {
			opened.button.focus();
		}
		showCard( opened, false );
		opened = null;
	}
}

function openCard( parts ) {
	if ( !opened || opened.card !== parts.card ) {
		closeCard();
		opened = Object.assign( { pinned: false }, parts );
		showCard( opened, true );
		placeCard();
	}
}

/** Whether the pointer is in the rectangle that spans the button and its card, so on any way between them. */
function isNearCard( event ) {
	const [ a, b ] = [ opened.button, opened.card ].map( ( node ) => node.getBoundingClientRect() ),
		within = ( at, from, to ) => at > Math.min( a[ from ], b[ from ] ) - MARGIN && at < Math.max( a[ to ], b[ to ] ) + MARGIN;
	return within( event.clientX, 'left', 'right' ) && within( event.clientY, 'top', 'bottom' );
}

function watchCards() {
	const closeOn = ( type, test ) => document.addEventListener( type, ( event ) => opened && test( event ) && closeCard() ),
		isOutside = ( event ) => !opened.marker.contains( event.target ),
		follow = () => opened && placeCard();
	closeOn( 'keydown', ( event ) => event.key === 'Escape' );
	// Not `click`, which Safari on iOS keeps from the document.
	closeOn( 'pointerup', isOutside );
	closeOn( 'focusin', isOutside );
	closeOn( 'pointermove', ( event ) => event.pointerType === 'mouse' && !opened.pinned && !isNearCard( event ) &&
		!opened.marker.contains( document.activeElement ) );
	document.addEventListener( 'scroll', follow, { capture: true, passive: true } );
	window.addEventListener( 'resize', follow );
}

function addMarker( cell, mark, page, number ) {
	const label = heading( mark, page.say ),
		close = button( 'factwatch-close', '×', closeCard ),
		card = element( 'span', 'factwatch-card', [ close, element( 'b', '', [ label ] ), ...explanation( mark, page, reveal ) ] ),
		opener = button( 'factwatch-button', mark.tier === 'due' ? '?' : '!', () => {
			if ( opened && opened.card === card && opened.pinned ) {
				closeCard();
			} else {
				pin();
			}
		} ),
		marker = element( 'span', 'factwatch-mark', [ opener, card ] ),
		last = cell.lastElementChild;

	function open() {
		openCard( { marker, card, button: opener } );
	}

	function pin() {
		open();
		opened.pinned = true;
	}

	function reveal() {
		opener.scrollIntoView( { block: 'nearest', inline: 'nearest' } );
		pin();
		placeCard();
	}

	// The card takes the focus, so that a click on its text keeps it open.
	Object.assign( card, { id: 'factwatch-card-' + number, hidden: true, popover: 'manual', tabIndex: -1 } );
	close.setAttribute( 'aria-label', page.say.mark_close );
	opener.setAttribute( 'aria-label', label );
	opener.setAttribute( 'aria-controls', card.id );
	opener.setAttribute( 'aria-expanded', false );
	opener.addEventListener( 'focus', open );
	opener.addEventListener( 'pointerenter', ( event ) => event.pointerType === 'mouse' && !( opened && opened.pinned ) && open() );
	card.querySelectorAll( '.factwatch-fix-button' ).forEach( ( fix ) => fix.addEventListener( 'click', pin ) );
	marker.classList.toggle( 'factwatch-due', mark.tier === 'due' );
	cell.classList.add( tint( mark ) );
	( last && last.tagName === 'P' ? last : cell ).append( marker );
}

/** For the marks that have no cell or sentence. */
function note( marks, page ) {
	const node = element( 'div', 'factwatch-note', [ element( 'b', '', [ page.say.mark_note ] ) ] );
	node.setAttribute( 'role', 'note' );
	marks.forEach( ( mark ) => node.append(
		line( [ element( 'code', '', [ mark.field + ( /sentence|category/.test( mark.place ) ? ': ' : ' = ' ) + mark.value ] ) ] ),
		...explanation( mark, page, $.noop )
	) );
	return node;
}
