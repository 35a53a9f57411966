/**
 * factwatch: marks the infobox values that may be out of date.
 *
 * It makes at most one request for an article, to a JSON page in the bot's user space.
 * It is ES5 and needs only mediawiki.util, so it can be a gadget as it is. MIT licence.
 */
// <nowiki>
mw.loader.using( 'mediawiki.util' ).then( function () {
	'use strict';

	var SETTINGS = /* settings */ {},
		BOXES = '.infobox, .infobox_v2, .infobox_v3, .portable-infobox, .sinottico, .infocaseta, .taxobox',
		STYLE = [
			'.factwatch-mark { white-space: nowrap; }',
			'.factwatch-value { background: rgba( 255, 204, 51, 0.25 ); }',
			'.factwatch-button { margin: -4px 0 -4px 0.3em; width: 24px; height: 24px; padding: 3px; border: 0;',
			'  border-radius: 50%; background: #fc3 content-box; color: #202122; font: bold 13px/18px sans-serif;',
			'  vertical-align: middle; cursor: pointer; }',
			'.factwatch-card, .factwatch-note { box-sizing: border-box; padding: 0.6em 0.9em; font-size: 14px;',
			'  font-weight: normal; line-height: 1.45; text-align: start; white-space: normal; overflow-wrap: anywhere;',
			'  border: 1px solid #ab7f2a; border-radius: 2px; color: var( --color-base, #202122 );',
			'  background: var( --background-color-warning-subtle, #fef6e7 ); }',
			'.factwatch-card { position: fixed; z-index: 500; width: 340px; max-width: calc( 100vw - 16px );',
			'  box-shadow: 0 2px 6px rgba( 0, 0, 0, 0.25 ); }',
			'.factwatch-note { clear: both; margin: 0 0 0.8em; }',
			'.factwatch-line { display: block; margin: 0.25em 0; }',
			'.factwatch-line a { margin-inline-end: 0.7em; }',
			'@media print { .factwatch-mark, .factwatch-note { display: none; } }'
		].join( '\n' ),
		WORD = new RegExp( '[\\p{L}\\p{M}\\p{N}]+(?:\\.\\p{N}+)?', 'gu' ),
		config = mw.config.get( [ 'wgNamespaceNumber', 'wgAction', 'wgArticleId', 'wgRevisionId',
			'wgCurRevisionId', 'wgPageName', 'wgDiffNewId', 'wgIsRedirect' ] );

	// Wiki text enters the page only here, as text nodes.
	function element( tag, className, children ) {
		var node = document.createElement( tag );
		node.className = className;
		node.append.apply( node, children || [] );
		return node;
	}

	function link( label, title, query ) {
		var node = element( 'a', '', [ label ] );
		node.href = mw.util.getUrl( title, query );
		return node;
	}

	function line( children ) {
		return element( 'span', 'factwatch-line', children );
	}

	function explanation( mark, data ) {
		var say = data.messages,
			diffs = mark.diffs.map( function ( diff ) {
				return link( diff[ 1 ], 'Special:Diff/' + Number( diff[ 0 ] ) );
			} ),
			dismissals = [ say.wrong, say.hide ].map( function ( word ) {
				return link( word, data.ignore, { action: 'edit', section: 'new', nosummary: 1,
					preload: data.ignore, 'preloadparams[]': mark.line + ' ' + word } );
			} ),
			edit = link( say.edit, config.wgPageName, { action: 'edit' } );
		return [
			line( [ mark.why ] ),
			mark.expected ? line( [ element( 'b', '', [ mark.expected ] ) ] ) : '',
			line( diffs.concat( edit, say.mark_dismiss + ' ', dismissals ) )
		];
	}

	/** The words of a text, with digit groups joined, since templates format numbers. */
	function words( text ) {
		return text.toLowerCase().replace( /(\d)[,.'\s](?=\d{3}(?!\d))/g, '$1' ).match( WORD ) || [];
	}

	function visibleText( node ) {
		var copy = node.cloneNode( true );
		copy.querySelectorAll( '.reference, sup, style, [style*="display:none"]' ).forEach( function ( part ) {
			part.remove();
		} );
		copy.querySelectorAll( 'br, li, div, p' ).forEach( function ( part ) {
			part.after( ' ; ' );
		} );
		return copy.textContent;
	}

	/** Each cell that holds a value, with the words of its label and of the heading above it. */
	function cellsOf( boxes ) {
		var cells = [];
		boxes.forEach( function ( box ) {
			var heading = '';
			box.querySelectorAll( 'th, td, .pi-data-value' ).forEach( function ( node ) {
				var before = node.previousElementSibling,
					text = visibleText( node );
				if ( node.tagName === 'TH' ) {
					heading = node.nextElementSibling ? heading : text;
				} else if ( !node.querySelector( 'td' ) ) {
					cells.push( { node: node, all: words( text ), bare: words( text.replace( /\([^()]*\)/g, ' ' ) ),
						label: words( before ? visibleText( before ) : '' ), heading: words( heading ) } );
				}
			} );
		} );
		return cells;
	}

	/** From 0 to 1: how well a cell's label fits a field's name. */
	function labelFit( cell, mark ) {
		var name = words( mark.field.replace( /([a-z])([A-Z])/g, '$1 $2' ) ),
			shared = name.filter( function ( word ) {
				return cell.label.concat( cell.heading ).indexOf( word ) >= 0;
			} );
		return shared.length / Math.max( name.length, cell.label.length, 1 );
	}

	/** 2 if the cell shows the value, perhaps with a unit or a remark in brackets; 1 if it shows more. */
	function valueFit( cell, mark ) {
		var value = words( mark.value ).join( ' ' ),
			bare = cell.bare.join( ' ' ),
			hasUnit = /^[\d.]+$/.test( value ) && cell.bare[ 0 ] === value && cell.bare.length === 2 &&
				!/^\d/.test( cell.bare[ 1 ] );
		if ( value && ( value === bare || value === cell.all.join( ' ' ) || hasUnit ) ) {
			return 2;
		}
		return value && ( ' ' + cell.all.join( ' ' ) + ' ' ).indexOf( ' ' + value + ' ' ) >= 0 ? 1 : 0;
	}

	/**
	 * The one cell that shows the finding's value. If the article was edited since the bot looked, only
	 * an exact match shows that the value is still there, and not in some other row.
	 */
	function locate( mark, cells, edited ) {
		var scored = cells.map( function ( cell ) {
				return { node: cell.node, value: valueFit( cell, mark ), label: labelFit( cell, mark ) };
			} ),
			found = scored.filter( function ( one ) {
				return one.value > ( edited ? 1 : 0 );
			} ).sort( function ( a, b ) {
				return b.label - a.label || b.value - a.value;
			} ),
			best = found[ 0 ];
		if ( !best || ( found[ 1 ] && found[ 1 ].label === best.label && found[ 1 ].value === best.value ) ) {
			return null;
		}
		if ( !best.label && ( mark.repeated || best.value < 2 ) ) {
			return null;
		}
		return edited && scored.some( function ( one ) {
			return one.label > best.label;
		} ) ? null : best.node;
	}

	function place( card, button ) {
		var anchor = button.getBoundingClientRect(),
			view = document.documentElement,
			left = Math.min( anchor.right + 16, view.clientWidth - 8 ) - card.offsetWidth,
			fitsBelow = anchor.bottom + card.offsetHeight < window.innerHeight;
		card.style.left = Math.max( 8, left ) + 'px';
		card.style.top = Math.max( 0, fitsBelow ? anchor.bottom : anchor.top - card.offsetHeight ) + 'px';
	}

	function addMarker( cell, mark, data, number ) {
		var label = data.messages.mark_label,
			button = element( 'button', 'factwatch-button', [ '!' ] ),
			card = element( 'span', 'factwatch-card', [ element( 'b', '', [ label ] ) ].concat( explanation( mark, data ) ) ),
			marker = element( 'span', 'factwatch-mark', [ button, card ] );

		function show( open ) {
			card.hidden = !open;
			button.setAttribute( 'aria-expanded', open );
			if ( open ) {
				place( card, button );
			}
		}

		card.id = 'factwatch-card-' + number;
		card.tabIndex = -1; // so that a click on its text keeps the focus inside
		button.type = 'button';
		button.setAttribute( 'aria-label', label );
		button.setAttribute( 'aria-controls', card.id );
		show( false );
		[ 'mouseenter', 'focusin', 'click' ].forEach( function ( name ) {
			marker.addEventListener( name, show.bind( null, true ) );
		} );
		marker.addEventListener( 'mouseleave', function () {
			show( !card.hidden && marker.contains( document.activeElement ) );
		} );
		marker.addEventListener( 'focusout', function ( event ) {
			show( !card.hidden && marker.contains( event.relatedTarget ) );
		} );
		document.addEventListener( 'click', function ( event ) {
			show( marker.contains( event.target ) );
		} );
		document.addEventListener( 'keydown', function ( event ) {
			if ( event.key === 'Escape' && !card.hidden ) {
				if ( card.contains( document.activeElement ) ) {
					button.focus();
				}
				show( false );
			}
		} );
		document.addEventListener( 'scroll', function () {
			show( !card.hidden );
		}, { capture: true, passive: true } );
		cell.classList.add( 'factwatch-value' );
		( cell.lastElementChild && cell.lastElementChild.tagName === 'P' ? cell.lastElementChild : cell ).append( marker );
	}

	function addNote( marks, data, content, box ) {
		var note = element( 'div', 'factwatch-note', [ element( 'b', '', [ data.messages.mark_note ] ) ] );
		note.setAttribute( 'role', 'note' );
		marks.forEach( function ( mark ) {
			note.append( line( [ element( 'code', '', [ mark.field + ' = ' + mark.value ] ) ] ) );
			note.append.apply( note, explanation( mark, data ) );
		} );
		if ( box ) {
			box.before( note );
		} else {
			content.prepend( note );
		}
	}

	function annotate( data ) {
		var page = data.pages && data.pages[ config.wgArticleId ],
			content = document.querySelector( '#mw-content-text .mw-parser-output' ),
			boxes, cells, edited, unplaced;
		if ( !page || !content || content.querySelector( '.factwatch-mark, .factwatch-note' ) ) {
			return;
		}
		boxes = Array.from( content.querySelectorAll( BOXES ) ).filter( function ( box ) {
			return !box.parentElement.closest( BOXES );
		} );
		cells = cellsOf( boxes );
		edited = page.revision !== config.wgCurRevisionId;
		mw.util.addCSS( STYLE );
		unplaced = page.marks.filter( function ( mark, number ) {
			var cell = locate( mark, cells, edited );
			if ( cell ) {
				addMarker( cell, mark, data, number );
			}
			return !cell;
		} );
		// After an edit, a value that cannot be found may well have been updated.
		if ( unplaced.length && !edited ) {
			addNote( unplaced, data, content, boxes[ 0 ] );
		}
	}

	if ( config.wgNamespaceNumber === 0 && config.wgAction === 'view' && config.wgArticleId &&
		config.wgRevisionId === config.wgCurRevisionId && !config.wgDiffNewId && !config.wgIsRedirect
	) {
		$.when( $.getJSON( mw.util.wikiScript(), {
			title: SETTINGS.prefix + '/' + ( config.wgArticleId % SETTINGS.pages ) + '.json',
			action: 'raw',
			ctype: 'application/json',
			maxage: 600
		} ), $.ready ).then( function ( reply ) {
			annotate( reply[ 0 ] );
		} );
	}
} );
// </nowiki>
