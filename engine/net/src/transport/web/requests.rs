//! One HTTP connection: it fetches the page's files, or becomes a WebSocket.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::rc::Rc;

use http::header::{self, HeaderName, HeaderValue};
use http::{Method, Request, Response, StatusCode};
use http_body_util::BodyExt;
use http_body_util::combinators::UnsyncBoxBody;
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use ledgehop_core::{Refusal, RefusalCode};
use ledgehop_platform::development;
use ledgehop_proto::web::{SOCKET_NAME, Upgrade};
use serde_json::json;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tower_http::services::ServeFile;

use super::context::ListenerContext;
use super::files;
use super::peer::{self, Upgraded};
use super::strangers::StrangerSlot;
use crate::limits;

type Body = UnsyncBoxBody<Bytes, io::Error>;

/// This file tells the page that it was served by the room itself, and not by static hosting.
const SERVER_FILE: &str = "server.json";
const HEADERS: [(HeaderName, &str); 2] =
    [(header::CACHE_CONTROL, "no-cache"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
/// The allowed origins are appended to this policy. A site that could frame the page could join
/// through it.
const CONTENT_POLICY: &str = "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'; \
    connect-src * ws: wss:; frame-ancestors 'self'";

struct HttpConnection {
    peer: IpAddr,
    local: SocketAddr,
    slot: StrangerSlot,
    context: Rc<ListenerContext>,
}

pub(super) async fn serve(stream: TcpStream, peer: IpAddr, context: Rc<ListenerContext>) {
    let Ok(mut local) = stream.local_addr() else { return };
    local.set_ip(local.ip().to_canonical());
    stream.set_nodelay(true).ok();
    let slot = context
        .strangers
        .enter(Some(peer).filter(|_| !context.settings.origin_policy.proxies.contains(&peer)));
    let client = HttpConnection { peer, local, slot, context };
    let service = service_fn(|request| client.respond(request));
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(limits::WEB_REQUEST_TIME);
    builder.max_buf_size(limits::WEB_REQUEST_BYTES).half_close(true);
    let connection = builder.serve_connection(TokioIo::new(stream), service).with_upgrades();
    tokio::select! {
        _ = timeout(limits::WEB_DOWNLOAD_TIME, connection) => {}
        () = client.slot.revoked() => {}
    }
}

fn body(text: impl Into<String>) -> Body {
    text.into().map_err(|never| match never {}).boxed_unsync()
}

fn reply(status: StatusCode, kind: &'static str, text: impl Into<String>) -> Response<Body> {
    let mut response = Response::new(body(text));
    *response.status_mut() = status;
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

/// A refusal also closes the connection, so that the rest of a request is never read.
fn refusal(status: StatusCode, why: &str) -> Response<Body> {
    let mut response = reply(status, "text/plain; charset=utf-8", format!("{why}\n"));
    response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    response
}

impl HttpConnection {
    async fn respond(&self, request: Request<Incoming>) -> Result<Response<Body>, Infallible> {
        self.slot.note_request();
        let name = request.uri().path().trim_start_matches('/').to_owned();
        let takes_players = self.context.settings.takes_players;
        let mut response = if ![Method::GET, Method::HEAD].contains(request.method()) {
            refusal(StatusCode::METHOD_NOT_ALLOWED, "Only GET and HEAD are served.")
        } else if name == SOCKET_NAME && takes_players {
            self.upgrade(request).unwrap_or_else(|why| self.refuse_upgrade(&why))
        } else if name == SERVER_FILE && takes_players {
            let mut server =
                json!({"server": ".", "rooms": self.context.entrance.has_many_rooms()});
            if development::launch().is_some() {
                server["rebuilds"] = true.into();
            }
            reply(StatusCode::OK, "application/json", server.to_string())
        } else {
            self.send_file(&name, request).await
        };
        for (name, value) in HEADERS {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        let policy =
            format!("{CONTENT_POLICY} {}", self.context.settings.origin_policy.origins.join(" "));
        if let Ok(policy) = HeaderValue::from_str(policy.trim_end()) {
            response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
        }
        Ok(response)
    }

    async fn send_file(&self, name: &str, request: Request<Incoming>) -> Response<Body> {
        let Some(path) =
            self.context.settings.root.as_ref().and_then(|root| files::find(root, name))
        else {
            return refusal(StatusCode::NOT_FOUND, "The page has no such file.");
        };
        let mut file = ServeFile::new(&path);
        if files::has_fresh_gzip(&path) {
            file = file.precompressed_gzip();
        }
        match file.try_call(request.map(drop)).await {
            Ok(response) => response.map(BodyExt::boxed_unsync),
            Err(_) => refusal(StatusCode::INTERNAL_SERVER_ERROR, "That file cannot be read."),
        }
    }

    fn upgrade(&self, request: Request<Incoming>) -> Result<Response<Body>, Refusal> {
        let values = |name| {
            let values = request.headers().get_all(name).iter();
            values
                .map(|value| String::from_utf8_lossy(value.as_bytes()))
                .collect::<Vec<_>>()
                .join(",")
        };
        let host = values("host");
        let origin = request.headers().contains_key(header::ORIGIN).then(|| values("origin"));
        let forwarded_for = values("x-forwarded-for");
        let forwarded_host = values("x-forwarded-host");
        let upgrade = Upgrade {
            peer: self.peer,
            local: self.local,
            host: &host,
            origin: origin.as_deref(),
            forwarded_for: &forwarded_for,
            forwarded_host: &forwarded_host,
        };
        let settings = &self.context.settings;
        let upgraded = Upgraded {
            ip: settings.origin_policy.admit(&upgrade)?,
            datagram_addresses: settings
                .origin_policy
                .datagram_addresses(&upgrade, settings.public_ip),
            slot: self.slot.clone(),
        };
        let response = create_response_with_body(&request, || body("")).map_err(|error| {
            RefusalCode::BadRequest.because(format!("this is for WebSockets: {error}"))
        })?;
        let context = self.context.clone();
        tokio::task::spawn_local(async move {
            if let Ok(connection) = hyper::upgrade::on(request).await {
                peer::serve(TokioIo::new(connection), upgraded, context).await;
            }
        });
        Ok(response)
    }

    fn refuse_upgrade(&self, why: &Refusal) -> Response<Body> {
        self.context.entrance.report_broken(self.peer, why);
        if why.kind() != Some(RefusalCode::NotAllowed) {
            return refusal(StatusCode::BAD_REQUEST, &why.message);
        }
        // A browser hides why a WebSocket failed, so the page asks again in a request that it may read.
        let mut response = refusal(StatusCode::FORBIDDEN, &why.message);
        let anyone = HeaderValue::from_static("*");
        response.headers_mut().insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, anyone);
        response
    }
}
