//! The page, embedded from the bundle that `npm run build` writes to `web/dist`.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! bundled {
    ($file:literal) => {
        include_str!(concat!("../../../web/dist/", $file))
    };
}

/// Address, type and text.
const FILES: [(&str, &str, &str); 5] = [
    ("/", "text/html; charset=utf-8", bundled!("index.html")),
    ("/app.js", "text/javascript; charset=utf-8", bundled!("app.js")),
    ("/app.css", "text/css; charset=utf-8", bundled!("app.css")),
    ("/icon.svg", "image/svg+xml", bundled!("icon.svg")),
    ("/licences.txt", "text/plain; charset=utf-8", bundled!("licences.txt")),
];

pub(crate) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.into_iter().fold(Router::new(), |router, (path, media_type, text)| {
        router.route(path, get(move || async move { ([(header::CONTENT_TYPE, media_type)], text) }))
    })
}
