// Finds the cell that shows a field. Templates do not say, so it goes by the value and the labels,
// and gives up when in doubt: a wrong mark is worse than none.

const BOXES = '.infobox, .infobox_v2, .infobox_v3, .portable-infobox, .sinottico, .infocaseta, .taxobox',
	UNSEEN = '.reference, .mw-ref, sup, style, [style*="display:none"], [style*="display: none"], [style*="visibility:hidden"]',
	WORD = new RegExp( '[\\p{L}\\p{M}\\p{N}]+(?:\\.\\p{N}+)?', 'gu' ),
	LETTERS = new RegExp( '[\\p{L}\\p{M}]+', 'gu' ),
	BRACKETS = /[(（][^()（）]*[)）]/g,
	UNMISTAKABLE = 3; // words

/** A text's words between single spaces, with digit groups joined, since templates format numbers. */
function phrase( text ) {
	return ( text.toLowerCase().replace( /(\d)[,.'\s](?=\d{3}(?!\d))/g, '$1' ).match( WORD ) || [] ).join( ' ' );
}

/** As the bot gives those of a field's name, so that `pop_est` fits "Population estimate". */
function stems( label ) {
	const words = ( label.toLowerCase().match( LETTERS ) || [] ).filter( ( word ) => !/^[a-z]{1,2}$/.test( word ) );
	return words.map( ( word ) => fingerprint( Array.from( word ).slice( 0, 3 ).join( '' ) ) );
}

function visibleText( node ) {
	const copy = node.cloneNode( true );
	copy.querySelectorAll( UNSEEN ).forEach( ( part ) => part.remove() );
	copy.querySelectorAll( 'br, li, div, p' ).forEach( ( part ) => {
		part.before( ' ; ' );
		part.after( ' ; ' );
	} );
	return copy.textContent;
}

/** Every cell may show a value: a year stands in the heading "Population (2023)", or in a row's label. */
function cellsOf( box ) {
	let heading = '';
	return Array.from( box.querySelectorAll( 'th, td, .pi-data-value' ) ).filter(
		( node ) => !node.querySelector( 'th, td' )
	).map( ( node ) => {
		const text = visibleText( node ),
			row = node.parentElement,
			first = row.firstElementChild,
			isLabel = node === first && ( node.tagName === 'TH' || row.children.length > 1 ),
			isHeading = isLabel && row.children.length === 1,
			label = isLabel || node !== first ? visibleText( first ).replace( BRACKETS, ' ' ) : '';
		// A rule across the box ends a heading's group.
		if ( isHeading || row.classList.contains( 'mergedtoprow' ) ) {
			heading = isHeading ? label : '';
		}
		return {
			node,
			isLabel,
			whole: phrase( text ),
			bare: phrase( text.replace( BRACKETS, ' ' ) ),
			asides: ( text.match( BRACKETS ) || [] ).map( phrase ),
			label: stems( label ),
			heading: stems( heading )
		};
	} );
}

/** From 0 to 1: how well a field's name fits a cell's label. The heading above can only add to it. */
function fit( name, cell ) {
	const shared = name.filter( ( stem ) => cell.label.includes( stem ) || cell.heading.includes( stem ) );
	return shared.length && shared.length / new Set( name.concat( cell.label ) ).size;
}

/** Whether the value is all that a cell, or one of its brackets, shows. A figure may have a unit. */
function showsJust( cell, value ) {
	const withoutUnit = /^[\d.]+$/.test( value ) && cell.bare.replace( / [^\d ]\S*$/, '' );
	return [ cell.whole, cell.bare, withoutUnit ].concat( cell.asides ).includes( value );
}

/** None where the wiki's language code is one that browsers do not take. */
function contentLocale() {
	try {
		return Intl.DateTimeFormat.supportedLocalesOf( config.wgContentLanguage );
	} catch ( error ) {
		return [];
	}
}

/** The phrases that may show a value. The bot spells a date template's day as in ISO 8601. */
function spellings( text ) {
	const locales = [ 'en-GB', 'en-US' ].concat( contentLocale() ),
		day = /^\d{4}-\d\d-\d\d$/.test( text ) && new Date( text );
	return [ text ].concat(
		day ? locales.map( ( locale ) => day.toLocaleDateString( locale, { dateStyle: 'long', timeZone: 'UTC' } ) ) : []
	).map( phrase ).filter( Boolean );
}

function shows( cell, value ) {
	return ( ' ' + cell.whole + ' ' ).includes( ' ' + value + ' ' );
}

/**
 * The cell of a mark, or null. Its `rivals` are the names of the other fields that hold its value.
 * If its wikitext may have been `edited` since the bot looked, the value may have gone to another row.
 */
function locate( mark, cells, edited ) {
	const values = spellings( mark.value ),
		name = mark.stems || [],
		rivals = mark.rivals || [],
		showing = cells.filter( ( cell ) => values.some( ( value ) => shows( cell, value ) ) ),
		exact = showing.filter( ( cell ) => values.some( ( value ) => showsJust( cell, value ) ) ),
		bestFit = ( among ) => Math.max( 0, ...among.map( ( cell ) => fit( name, cell ) ) ),
		best = bestFit( showing );
	if ( best ) {
		const cell = only( showing.filter( ( other ) => fit( name, other ) === best ) );
		if ( !cell || rivals.some( ( rival ) => fit( rival, cell ) >= best ) ) {
			return null;
		}
		if ( !edited ) {
			// A cell that shows more than the value is in doubt while another shows just that.
			return exact.includes( cell ) || !exact.length ? cell : null;
		}
		const alike = cells.filter( ( other ) => other.isLabel === cell.isLabel || other.asides.length );
		return exact.includes( cell ) && bestFit( alike ) === best ? cell : null;
	}
	if ( edited || mark.repeated ) {
		return null;
	}
	const isUnmistakable = !rivals.length && values.every( ( value ) => value.split( ' ' ).length >= UNMISTAKABLE );
	return only( exact ) || ( isUnmistakable ? only( showing ) : null );
}
