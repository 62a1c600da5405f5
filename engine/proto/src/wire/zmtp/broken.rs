//! Why a connection cannot go on.

/// What a peer did, for which its connection is closed.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Broken {
    /// Its greeting is not one of a version that is spoken here.
    #[error("it does not speak ZeroMQ's ZMTP 2.0 or 3")]
    Protocol,
    /// It wants a security mechanism.
    #[error("it asks for ZeroMQ security, such as PLAIN or CURVE, and only NULL is spoken")]
    Mechanism,
    /// Its kind of socket cannot talk to a ROUTER.
    #[error("its socket is a {0}, and must be a REQ or a DEALER")]
    SocketType(&'static str),
    /// It left on hearing that this is a ROUTER, as libzmq does before it names its own socket.
    #[error("it hung up in the handshake; its socket must be a REQ or a DEALER")]
    HungUp,
    /// It sent a frame that its version does not allow at that point.
    #[error("it sent a frame out of turn")]
    OutOfTurn,
    /// It went on and on.
    #[error("it sent a message or command that is far too long")]
    Endless,
}
