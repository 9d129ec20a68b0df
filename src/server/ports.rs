//! Finding a port, and an address that others can reach.

use std::net::Ipv4Addr;

use crate::error::{Error, Result};

pub fn cannot_listen(error: std::io::Error) -> Error {
    Error::new(
        format!("the app cannot be served: {}", error.kind()),
        "check that a firewall allows it",
    )
}

/// On `port`, or one just after it, or any. Only within the runtime.
pub fn listen(address: Ipv4Addr, port: u16) -> Result<(tokio::net::TcpListener, u16)> {
    let ports = (0..10).filter_map(|step| port.checked_add(step)).chain([0]);
    let addresses: Vec<_> = ports.map(|port| std::net::SocketAddr::from((address, port))).collect();
    let bind = || {
        let listener = std::net::TcpListener::bind(&addresses[..])?;
        listener.set_nonblocking(true)?;
        let port = listener.local_addr()?.port();
        Ok((tokio::net::TcpListener::from_std(listener)?, port))
    };
    bind().map_err(cannot_listen)
}

/// This machine, as others on its network would call it.
pub fn own_address() -> Ipv4Addr {
    let cards = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = cards.iter().filter_map(|card| {
        if let std::net::IpAddr::V4(address) = card.ip() { Some(address) } else { None }
    });
    // A home network is most often 192.168;
    // other private ranges may be a container's or a tunnel's.
    let likeliest = |address: &Ipv4Addr| {
        (address.octets()[..2] == [192, 168], address.is_private(), !address.is_loopback())
    };
    addresses.max_by_key(likeliest).unwrap_or(Ipv4Addr::LOCALHOST)
}
