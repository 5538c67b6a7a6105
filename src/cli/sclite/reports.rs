//! Sending each report to standard output or to its file.

use std::ffi::OsString;
use std::io::{self, Write};

use super::arguments::{Report, System};
use super::corpus::Speaker;
use super::layout::write_in_order;
use super::output::Output;
use super::{Scored, details, pralign, sgml, summary};
use crate::cli::failure::Failure;
use werscore::corpus::nist::quote;

type Out<'a> = &'a mut (dyn Write + Send);

pub fn deliver(
    report: Report,
    scored: &Scored,
    system: &System,
    out: &mut Output,
) -> Result<(), Failure> {
    let Scored { corpus, args, .. } = scored;
    let write = |mut to: Out| match report {
        Report::Sum | Report::Rsum => {
            summary::write(corpus, scored.title, report == Report::Rsum, args, &mut to)
        }
        Report::Spk => {
            let lay_out = |speakers: &[&Speaker], text: &mut Vec<u8>| {
                (speakers.iter()).for_each(|speaker| details::of_speaker(scored, speaker, text));
            };
            write_in_order(scored.context, corpus.speakers.iter(), lay_out, &mut to)
        }
        Report::Dtl => to.write_all(&details::overall(scored)),
        Report::Pralign => pralign::write(scored, &mut to),
        Report::Prf => pralign::write_full(scored, &mut to),
        Report::Sgml => sgml::write(scored, &mut to),
    };
    let (extension, what) = match report {
        Report::Sum => ("sys", "scoring report to"),
        Report::Rsum => ("raw", "raw scoring report to"),
        Report::Spk => ("spk.", "speaker scoring report for"),
        Report::Dtl => ("dtl", "overall detailed scoring report"),
        Report::Pralign => ("pra", "string alignments to"),
        Report::Prf => ("prf", "string alignments to"),
        Report::Sgml => ("sgml", "SGML string alignments to"),
    };
    if args.stdout {
        if args.feedback && matches!(report, Report::Pralign | Report::Prf) {
            writeln!(out, "    Writing {what} 'stdout'")?;
        }
        return Ok(write(out)?);
    }
    let mut save = |extension: OsString, what: &[u8], write: &dyn Fn(Out) -> io::Result<()>| {
        let path = args.report_path(system, &extension);
        if args.feedback {
            let name = path.as_os_str().as_encoded_bytes();
            out.write_all(&[b"    Writing ", what, b" '", name, b"'\n"].concat())?;
        }
        let saved = std::fs::File::create(&path).and_then(|file| {
            let mut file = io::BufWriter::new(file);
            write(&mut file)?;
            file.flush()
        });
        saved.map_err(|error| Failure::Message(format!("cannot write {}: {error}", path.display())))
    };
    if report != Report::Spk {
        return save(extension.into(), what.as_bytes(), &write);
    }
    for speaker in &corpus.speakers {
        let (mut name, mut text) = (OsString::from(extension), Vec::new());
        name.push(file_name(&speaker.name)?);
        details::of_speaker(scored, speaker, &mut text);
        let what = [what.as_bytes(), b" '", &speaker.name, b"' to"].concat();
        save(name, &what, &|to| to.write_all(&text))?;
    }
    Ok(())
}

/// A speaker's name as the end of a file's, which must lead to no other folder.
fn file_name(speaker: &[u8]) -> Result<OsString, Failure> {
    #[cfg(unix)]
    let name = (!speaker.contains(&b'/'))
        .then(|| std::os::unix::ffi::OsStringExt::from_vec(speaker.to_vec()));
    #[cfg(not(unix))]
    let name = str::from_utf8(speaker)
        .ok()
        .filter(|name| !name.contains(['/', '\\', ':']))
        .map(OsString::from);
    name.ok_or_else(|| {
        let speaker = quote(speaker);
        Failure::Message(format!(
            "the speaker {speaker} cannot be part of a file's name; add stdout to -o"
        ))
    })
}
