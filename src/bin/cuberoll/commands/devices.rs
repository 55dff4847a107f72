use std::io::Write;

use cuberoll::job::simulate::devices;
use cuberoll::job::write_json;

use crate::report::{self, Failure};
use crate::{args, draw};

pub fn run(args: &args::Devices, out: &mut impl Write) -> Result<(), Failure> {
    let found = devices()?;
    if args.json {
        return Ok(write_json(out, &found)?);
    }
    if found.is_empty() {
        report::note("found no GPU; one needs a driver for Vulkan, Metal or DirectX 12");
    }
    let rows = found.into_iter().map(|entry| {
        let remark = if entry.software { ", a software driver: slower than cpu" } else { "" };
        vec![entry.device, entry.name + remark]
    });
    Ok(draw::columns(out, &rows.collect::<Vec<_>>())?)
}
