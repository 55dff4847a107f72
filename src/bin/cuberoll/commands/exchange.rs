use std::io::{self, Write};
use std::path::Path;

use cuberoll::Rolls;
use cuberoll::board::exchange::Game;
use cuberoll::text::{self, MoveReader};

use crate::args;
use crate::input::{self, Name, Reader};
use crate::json::{self, Numbers, Object};
use crate::numbers::NumberWriter;
use crate::report::Failure;

pub fn run(args: &args::Exchange, out: &mut impl Write) -> Result<(), Failure> {
    let file = GameFile::open(args.file.as_deref())?;
    if !args.json {
        let mut lines = NumberWriter::new(b'\n');
        return file
            .play(|tops| out.write_all(lines.format(tops)).and_then(|()| out.flush()))
            .map(drop);
    }
    let mut object = Object::new(out);
    let mut list = Numbers::open(object.key("tops")?)?;
    let game = file.play(|tops| list.add(tops))?;
    list.close()?;
    Ok(json::exchange_end(object, &game)?)
}

/// A game whose board has been read, and whose moves have not.
pub struct GameFile {
    game: Game,
    moves: MoveReader<Reader>,
    name: Name,
}

impl GameFile {
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let wanted = "a header (ROWS COLUMNS ROW COLUMN COUNT), a board and moves";
        let ((game, moves), name) = input::read(path, wanted, text::read_exchange)?;
        Ok(Self { game, moves, name })
    }

    /// Plays to the end, and gives the top numbers to `show` as they come.
    pub fn play(mut self, mut show: impl FnMut(&[i32]) -> io::Result<()>) -> Result<Game, Failure> {
        let (mut batch, mut tops) = (Rolls::new(), Vec::new());
        while self.moves.read_batch(&mut batch).map_err(|error| self.name.blame(error))? {
            tops.clear();
            self.game.play_recording(&batch, &mut tops);
            show(&tops)?;
        }
        Ok(self.game)
    }
}
