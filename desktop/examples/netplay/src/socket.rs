//! A UDP socket for ggrs on the loopback address. Its own listens on every interface, and does not
//! tell which port it was given.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

use ggrs::{Message, NonBlockingSocket};

pub struct Loopback(UdpSocket);

impl Loopback {
    /// A socket on a port that the system picks, and its address.
    pub fn bind() -> io::Result<(Self, SocketAddr)> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        let address = socket.local_addr()?;
        Ok((Self(socket), address))
    }
}

impl NonBlockingSocket<SocketAddr> for Loopback {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        let packet = bincode::serialize(message).expect("a message is plain data");
        // To ggrs this is a lost packet, which it sends again.
        if let Err(error) = self.0.send_to(&packet, address) {
            eprintln!("cannot send to {address}: {error}");
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut messages, mut packet) = (Vec::new(), [0; 4_096]);
        while let Ok((len, sender)) = self.0.recv_from(&mut packet) {
            messages.extend(bincode::deserialize(&packet[..len]).map(|message| (sender, message)));
        }
        messages
    }
}
