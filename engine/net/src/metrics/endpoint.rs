//! Serves the metrics and the health check over HTTP.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use hyper::header::CONTENT_TYPE;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response};
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::task::{JoinSet, LocalSet};

/// A scraper gets this long to ask and to read.
const PATIENCE: Duration = Duration::from_secs(1);
const REQUEST_BYTES: usize = 8192;
/// More than this wait to be accepted.
const CONNECTIONS: usize = 16;
const ACCEPT_RETRY: Duration = Duration::from_millis(10);

/// A status, and its text.
type Page = (u16, String);

/// Serves until it is dropped.
pub(crate) struct Endpoint {
    pub(crate) address: SocketAddr,
    _alive: oneshot::Sender<Infallible>,
}

impl Endpoint {
    pub(crate) fn start(
        address: SocketAddr,
        page: impl Fn(&str) -> Page + Send + 'static,
    ) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(TcpListener::bind(address))?;
        let address = listener.local_addr()?;
        let (alive, dropped) = oneshot::channel();
        std::thread::Builder::new().name("metrics".into()).spawn(move || {
            let tasks = LocalSet::new();
            tasks.spawn_local(accept(listener, Rc::new(page)));
            tasks.block_on(&runtime, dropped).ok();
        })?;
        Ok(Self { address, _alive: alive })
    }
}

async fn accept(listener: TcpListener, page: Rc<dyn Fn(&str) -> Page>) {
    let mut connections = JoinSet::new();
    loop {
        if connections.len() >= CONNECTIONS {
            connections.join_next().await;
        }
        match listener.accept().await {
            Ok((stream, _)) => {
                connections.spawn_local(serve(stream, page.clone()));
            }
            Err(_) => tokio::time::sleep(ACCEPT_RETRY).await,
        }
    }
}

async fn serve(stream: TcpStream, page: Rc<dyn Fn(&str) -> Page>) {
    let service = service_fn(|request| std::future::ready(respond(&request, &*page)));
    let mut builder = http1::Builder::new();
    builder.keep_alive(false).half_close(true).max_buf_size(REQUEST_BYTES);
    let connection = builder.serve_connection(TokioIo::new(stream), service);
    tokio::time::timeout(PATIENCE, connection).await.ok();
}

fn respond<B>(
    request: &Request<B>,
    page: &dyn Fn(&str) -> Page,
) -> hyper::http::Result<Response<String>> {
    let is_get = request.method() == Method::GET;
    let (status, text) = page(if is_get { request.uri().path() } else { "" });
    Response::builder().header(CONTENT_TYPE, prometheus::TEXT_FORMAT).status(status).body(text)
}
