/**
 * factwatch: marks the infobox values that may be out of date, and opens the edit form with their fix.
 *
 * Reading an article makes one request, to a JSON page in the bot's user space.
 * It is ES2016 and needs only mediawiki.util, so it can be a gadget as it is. MIT licence.
 */
// <nowiki>
mw.loader.using( 'mediawiki.util' ).then( () => {
'use strict';

const SETTINGS = /* settings */ {},
	config = mw.config.get( [ 'wgNamespaceNumber', 'wgAction', 'wgArticleId', 'wgRevisionId', 'wgCurRevisionId',
		'wgPageName', 'wgContentLanguage', 'wgDiffNewId', 'wgIsRedirect' ] );

/* parts */
} );
// </nowiki>
