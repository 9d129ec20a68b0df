//! Which dungeons the players' phones may see, and the second port that they see them by.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;

use axum::Router;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use tokio::task::AbortHandle;

use super::guard;
use super::ports::{listen, own_address};
use crate::error::{Error, Result};
use crate::store::folder::Folder;
use crate::store::links::SharedLinks;

/// Whatever may open the port must be called within the runtime.
pub struct Sharing {
    /// By file. None where it has been switched off.
    tokens: BTreeMap<String, Option<String>>,
    /// The players' routes alone.
    routes: Router,
    wanted_port: u16,
    listener: Option<(u16, AbortHandle)>,
    /// A dungeon is shared until it is switched off.
    pub is_the_default: bool,
}

impl Sharing {
    pub fn new(routes: Router, wanted_port: u16) -> Self {
        Self { tokens: BTreeMap::new(), routes, wanted_port, listener: None, is_the_default: false }
    }

    /// Takes up the links that were live when the app last stopped.
    pub fn resume(&mut self, folder: &Folder) -> Result<()> {
        let SharedLinks { port, tokens } = SharedLinks::read(folder);
        self.tokens = tokens.into_iter().map(|(file, token)| (file, Some(token))).collect();
        self.wanted_port = port.unwrap_or(self.wanted_port);
        self.see_to_the_port()
    }

    /// Each file that is shared, with its link.
    pub fn addresses(&self) -> Vec<(String, String)> {
        let tokens = self.links().tokens.into_iter();
        tokens.filter_map(|(file, token)| Some((file, self.address_of(&token)?))).collect()
    }

    pub fn file_for(&self, token: &str) -> Option<String> {
        self.tokens
            .iter()
            .find(|(_, own)| own.as_deref() == Some(token))
            .map(|(file, _)| file.clone())
    }

    /// Keeps a link for a dungeon whose file has a new name.
    pub fn follow(&mut self, folder: &Folder, old: &str, new: &str) -> Result<()> {
        let Some(token) = self.tokens.remove(old) else { return Ok(()) };
        let is_live = token.is_some();
        self.tokens.insert(new.into(), token);
        if is_live { self.links().write(folder) } else { Ok(()) }
    }

    /// Switches a dungeon's sharing on or off, or leaves it. Gives its link while it is on.
    pub fn switch(
        &mut self,
        folder: &Folder,
        file: &str,
        on: Option<bool>,
    ) -> Result<Option<String>> {
        let old = self.tokens.get(file).cloned();
        let is_on = on.unwrap_or(old.as_ref().map_or(self.is_the_default, Option::is_some));
        let token = is_on.then(|| old.flatten().map_or_else(new_token, Ok)).transpose()?;
        let before = self.links();
        self.tokens.insert(file.into(), token.clone());
        self.see_to_the_port()?;
        if self.links() != before {
            let kept = self.links().write(folder);
            // A folder that cannot be written to can still be shared, until the app stops.
            if token.is_none() {
                kept?;
            }
        }
        Ok(token.and_then(|token| self.address_of(&token)))
    }

    fn address_of(&self, token: &str) -> Option<String> {
        let (port, _) = self.listener.as_ref()?;
        Some(format!("http://{}:{port}/p/{token}/", own_address()))
    }

    fn links(&self) -> SharedLinks {
        let tokens =
            self.tokens.iter().filter_map(|(file, token)| Some((file.clone(), token.clone()?)));
        SharedLinks {
            port: self.listener.as_ref().map(|(port, _)| *port),
            tokens: tokens.collect(),
        }
    }

    /// Opens the players' port while anything is shared, and shuts it when nothing is.
    fn see_to_the_port(&mut self) -> Result<()> {
        if self.tokens.values().all(Option::is_none) {
            self.listener.take().into_iter().for_each(|(_, task)| task.abort());
        } else if self.listener.is_none() {
            let (listener, port) = listen(Ipv4Addr::UNSPECIFIED, self.wanted_port)?;
            let serving = axum::serve(guard::brisk(listener), self.routes.clone());
            self.listener = Some((port, tokio::spawn(serving.into_future()).abort_handle()));
        }
        Ok(())
    }
}

fn new_token() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|cause| Error::new(format!("no link could be made: {cause}"), "try again"))?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(bytes))
}
