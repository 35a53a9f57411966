/**
 * factwatch: marks what may be wrong or out of date in an article, and opens the edit form with its fix.
 *
 * Reading an article makes one request, to a JSON page in the bot's user space. If the article has
 * marks and was edited since the bot looked, a second one reads its wikitext.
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
