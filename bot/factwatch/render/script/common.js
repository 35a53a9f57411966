// Wiki text enters the page only here, as text nodes.
function element( tag, className, children ) {
	const node = document.createElement( tag );
	node.className = className;
	node.append( ...( children || [] ) );
	return node;
}

function button( className, label, onClick ) {
	const node = element( 'button', className, [ label ] );
	node.type = 'button';
	node.addEventListener( 'click', onClick );
	return node;
}

function only( list ) {
	return list.length === 1 ? list[ 0 ] : null;
}

/** CRC-32 of the UTF-8, as the bot computes it. It tells a known text without giving it away. */
function fingerprint( text ) {
	let sum = -1;
	for ( const byte of new TextEncoder().encode( text ) ) {
		sum ^= byte;
		for ( let bit = 0; bit < 8; bit++ ) {
			sum = ( sum >>> 1 ) ^ ( sum & 1 ? 0xEDB88320 : 0 );
		}
	}
	return ~sum >>> 0;
}

/** What the bot says of an article. Only the bot and administrators can edit a JSON page in its user space. */
function loadMarks( pageId, maxAge ) {
	return $.getJSON( mw.util.wikiScript(), {
		title: SETTINGS.prefix + '/' + ( pageId % SETTINGS.pages ) + '.json',
		action: 'raw',
		ctype: 'application/json',
		maxage: maxAge
	} ).then( ( data ) => Object.assign( {
		marks: [],
		ignore: data.ignore,
		say: Object.assign( {}, SETTINGS.messages, data.messages )
	}, data.pages && data.pages[ pageId ] ) );
}
