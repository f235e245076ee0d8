//! `grundy serve`.

use std::io::{self, Write};

use clap::Args;
use grundy_server::Server;

use crate::failure::{Outcome, Status};
use crate::options::LimitArgs;

const EXAMPLES: &str = "Examples:
  grundy serve
  grundy serve --port 0 --max-time 300 --max-memory 4G

The limits apply to each request. Only this machine can connect.";

pub const ABOUT: &str = "See and play any game in the browser";

#[derive(Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
#[command(mut_arg("max_time", |arg| arg.help("Stop a request after this long [default: 30]")))]
#[command(mut_arg("max_memory", |arg| arg.help("Stop a request at this much memory [default: 1G, less on a small machine]")))]
pub struct Serve {
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 4786)]
    port: u16,

    #[command(flatten)]
    limits: LimitArgs,
}

impl Serve {
    pub fn run(self) -> Outcome {
        let server = Server::bind(self.port, self.limits.limits()?)?;
        writeln!(io::stdout(), "http://{}/", server.address())?;
        // The server is of use even if nobody reads this.
        let _ = writeln!(io::stderr(), "Open this address in a browser. Ctrl-C stops the explorer.");
        server.run()?;
        Ok(Status::Done)
    }
}
