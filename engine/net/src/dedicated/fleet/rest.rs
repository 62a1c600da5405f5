//! Agones' REST calls, and the names that servers and the front door agree on.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use ledgehop_platform::files::read_limited;
use serde_json::Value;
use ureq::Agent;
use ureq::tls::{Certificate, ClientCert, PemItem, PrivateKey, RootCerts, TlsConfig, parse_pem};

use crate::{Error, limits};

/// The counter of a server's rooms, whose capacity is the most rooms that the server would hold.
pub(super) const ROOMS: &str = "rooms";
/// The counter of seats. Its capacity is the free seats in public rooms, and its count is the seats
/// that have been promised since the server's last report.
pub(super) const SEATS: &str = "seats";
/// The list of a server's room codes.
pub(super) const CODES: &str = "codes";

/// A client gives up on a lobby after 4 s.
const PATIENCE: Duration = Duration::from_secs(3);
const REPLY_BYTES: u64 = 1 << 20;

pub(super) struct Rest {
    agent: Agent,
    base: String,
}

impl Rest {
    /// `tls` is a folder with `tls.crt`, `tls.key` and `ca.crt`, as Kubernetes mounts a secret.
    pub(super) fn new(base: &str, tls: Option<&Path>) -> Result<Self, Error> {
        let mut config = Agent::config_builder()
            .timeout_global(Some(PATIENCE))
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(None);
        if let Some(folder) = tls {
            config = config.tls_config(read_tls(folder)?);
        }
        Ok(Self { agent: config.build().into(), base: base.trim_end_matches('/').into() })
    }

    /// Gives the reply's status, and its body or null.
    pub(super) fn call(
        &self,
        method: &str,
        path: &str,
        body: &Value,
    ) -> Result<(u16, Value), String> {
        let request = http::Request::builder().method(method).uri(format!("{}{path}", self.base));
        let exchange = || {
            let mut response = match body {
                Value::Null => self.agent.run(request.body(())?)?,
                _ => {
                    let request = request.header("content-type", "application/json");
                    self.agent.run(request.body(body.to_string())?)?
                }
            };
            let bytes = response.body_mut().with_config().limit(REPLY_BYTES).read_to_vec()?;
            Ok((response.status().as_u16(), serde_json::from_slice(&bytes).unwrap_or_default()))
        };
        exchange().map_err(|error: ureq::Error| format!("{method} {path}: {error}"))
    }
}

/// A reply's body, if it is a success.
pub(super) fn success(path: &str, (status, body): (u16, Value)) -> Result<Value, String> {
    if status == 200 {
        return Ok(body);
    }
    Err(format!("{path} answered {status}: {}", body["message"].as_str().unwrap_or_default()))
}

fn read_tls(folder: &Path) -> Result<TlsConfig, Error> {
    let read = |path: &Path| {
        read_limited(path, limits::STORED_BYTES).map_err(|why| Error::file(path, why))
    };
    let certificates = |name: &str| {
        let path = folder.join(name);
        let pem = read(&path)?;
        let found: Vec<Certificate> = parse_pem(&pem)
            .filter_map(|item| match item {
                Ok(PemItem::Certificate(certificate)) => Some(certificate),
                _ => None,
            })
            .collect();
        if found.is_empty() {
            return Err(Error::file(&path, "it has no PEM certificate"));
        }
        Ok(found)
    };
    let key_path = folder.join("tls.key");
    let key = PrivateKey::from_pem(&read(&key_path)?).map_err(|why| Error::file(&key_path, why))?;
    Ok(TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::aws_lc_rs::default_provider()))
        .client_cert(Some(ClientCert::new_with_certs(&certificates("tls.crt")?, key)))
        .root_certs(RootCerts::new_with_certs(&certificates("ca.crt")?))
        .build())
}
