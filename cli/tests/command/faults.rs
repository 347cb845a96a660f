//! What the command does when the system refuses: one line, no panic, and nothing lost.

use std::fs;

use super::shell::{Ended, Shell, wait_until};
use crate::common::GLIDER;

#[test]
fn a_full_disk_is_one_line() {
    let shell = Shell::new();
    for arguments in [
        "run gun.rle > /dev/full",
        "run gun.rle --json > /dev/full",
        "run gun.rle -n 1e5 -o - > /dev/full",
        "run gun.rle -o /dev/full --format mc",
        "completions bash > /dev/full",
        "--help > /dev/full",
    ] {
        shell
            .run(&format!("hashlife {arguments}"))
            .fails(1, "No space left");
    }
    assert_eq!(
        shell.run("hashlife run missing.rle 2> /dev/full").status,
        Some(1)
    );
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file() {
    let shell = Shell::new();
    let soup = shell.add_soup(200);
    shell
        .run("hashlife run soup.rle -n 10 --checkpoint run.mc -o end.mc")
        .ok();
    let before = (shell.files(), shell.read("run.mc"), shell.read("end.mc"));

    let run = "hashlife run soup.rle -n 100";
    let ended = shell.run(&format!("ulimit -f 4; {run} -o end.mc"));
    ended.fails(1, "cannot write end.mc: File too large");
    for interval in ["0", "1h"] {
        let options = format!("--checkpoint run.mc --checkpoint-every {interval}");
        let mut ended = shell.run(&format!("ulimit -f 4; {run} {options}"));
        ended.stderr = ended
            .stderr
            .replace("resuming from generation 10 in run.mc\n", "");
        ended.fails(1, "cannot write run.mc: File too large");
        ended.fails(1, "generation 10 is saved in run.mc");
    }
    assert!((shell.files(), shell.read("run.mc"), shell.read("end.mc")) == before);

    shell
        .run(&format!("{run} --checkpoint run.mc -o end.mc"))
        .ok();
    assert_eq!(shell.load("end.mc"), soup.advance(100).unwrap());
}

#[test]
fn a_result_that_cannot_be_written_is_still_in_the_checkpoint() {
    let shell = Shell::new();
    let ended = shell.run("hashlife run gun.rle -n 2^60 --checkpoint run.mc -o end.rle");
    ended.fails(1, "too many cells");
    assert_eq!(
        shell.load("run.mc"),
        shell.load("gun.rle").advance(1_u64 << 60).unwrap()
    );
}

#[test]
fn an_unwritable_folder_is_found_before_the_input_is_read() {
    let shell = Shell::new();
    fs::create_dir(shell.path("folder.mc")).unwrap();
    for option in ["-o", "--checkpoint"] {
        for path in ["missing/a.mc", "gun.rle/a.mc", "/proc/a.mc", "folder.mc"] {
            let running = shell.start(&format!("hashlife run - {option} {path}"));
            running.wait().fails(1, &format!("cannot write {path}"));
        }
    }
    let ended = shell.run("hashlife run gun.rle --checkpoint /dev/full");
    ended.fails(1, "not a regular file");
}

#[test]
fn a_closed_pipe_is_one_line() {
    let shell = Shell::new();
    for options in ["", "--json", "-n 1e6 -o -"] {
        let mut running = shell.start(&format!("hashlife run - {options}"));
        drop(running.0.stdout.take());
        let mut stdin = running.0.stdin.take().unwrap();
        std::io::Write::write_all(&mut stdin, &shell.read("gun.rle")).unwrap();
        drop(stdin);
        running
            .wait()
            .fails(1, "cannot write to standard output: Broken pipe");
    }
}

#[test]
fn a_failed_allocation_gives_the_right_cells_or_one_line() {
    let shell = Shell::new();
    let soup = shell.add_soup(1500);
    let expected = soup.advance(100).unwrap();
    // What it takes to start at all depends on the build.
    let starts = |mib: &u32| {
        shell
            .run(&format!("ulimit -v {}; hashlife run '3o!'", mib << 10))
            .status
            == Some(0)
    };
    let least = (1..).find(starts).unwrap();
    let mut statuses = Vec::new();
    for extra in [1, 3, 6, 9, 12, 15, 18, 22, 27, 33, 200] {
        for options in ["", "--checkpoint run.mc"] {
            let ended = shell.run(&format!(
                "rm -f run.mc end.mc; ulimit -v {}; \
                 hashlife run soup.rle -n 100 -o end.mc --threads 2 {options}",
                (least + extra) << 10
            ));
            if ended.status == Some(0) {
                assert_eq!(shell.load("end.mc"), expected);
            } else {
                ended.fails(1, "out of memory");
            }
            if shell.path("run.mc").exists() {
                let saved = shell.load("run.mc");
                assert_eq!(saved, soup.advance(saved.generation()).unwrap());
            }
            statuses.push(ended.status);
        }
    }
    assert!(statuses.contains(&Some(0)) && statuses.contains(&Some(1)));
}

/// How a command ended, and the peak of its resident memory. It fails if it reads no figure.
///
/// The program's own code counts, so the bound holds only for an optimised build.
fn measured(shell: &Shell, line: &str) -> (Ended, u64) {
    let ended = shell.run(&format!(
        "/usr/bin/time --quiet --format %M --output peak {line}"
    ));
    let peak_kib = String::from_utf8(shell.read("peak"))
        .unwrap()
        .trim()
        .parse()
        .unwrap();
    fs::remove_file(shell.path("peak")).unwrap();
    assert!(peak_kib > 0, "no sample for {line}");
    (ended, peak_kib)
}

/// The documented bound: a tenth over the limit, and 16 MiB.
fn allowed_kib(limit_mib: u64) -> u64 {
    (limit_mib << 10) * 11 / 10 + (16 << 10)
}

#[test]
#[ignore = "needs GNU time, and an optimised command in HASHLIFE"]
fn long_results_stay_near_the_limit() {
    let (shell, row) = (Shell::new(), "2o2b".repeat(300));
    let blocks = format!("{row}${row}3$").repeat(300) + "!\n";
    shell.write("blocks.rle", &blocks);
    shell.write("many.txt", blocks.repeat(3));
    for (limit_mib, arguments, word, count) in [
        (64, "census blocks.rle --parts --json", "bbox", 90_000),
        (64, "census blocks.rle --parts", "2 x 2", 90_000),
        (
            64,
            "census many.txt --parts --each --threads 2",
            "bbox",
            270_000,
        ),
        (4, "growth block -n 5e4 --step 1 --json", "bbox", 50_001),
    ] {
        let line = format!("hashlife {arguments} --memory {limit_mib}M");
        let (ended, peak) = measured(&shell, &line);
        assert!(peak <= allowed_kib(limit_mib), "{peak} KiB for {arguments}");
        assert_eq!(ended.ok().matches(word).count(), count);
    }
}

#[test]
fn a_search_that_cannot_save_still_prints_its_tally() {
    let (shell, search) = (Shell::new(), "hashlife soups --seed k_ --json");
    for options in ["-n 300", "-n 1e9 --checkpoint-every 100ms"] {
        let ended = shell.run(&format!(
            "ulimit -f 0; {search} {options} --checkpoint a.json"
        ));
        let printed: serde_json::Value = serde_json::from_str(&ended.stdout).unwrap();
        let count = printed["soups"].as_u64().unwrap();
        assert_eq!(printed, shell.run(&format!("{search} -n {count}")).json());
        assert_eq!(ended.status, Some(1));
        assert!(
            ended
                .stderr
                .starts_with("error: cannot write a.json: File too large")
        );
        assert_eq!(
            ended.stderr.contains(&format!("--first {count} ")),
            options != "-n 300"
        );
    }
}

#[test]
#[ignore = "needs GNU time, and an optimised command in HASHLIFE"]
fn peak_memory_stays_near_the_limit() {
    let shell = Shell::new();
    shell.add_soup(1200);
    let run = "hashlife run soup.rle -n 2000 --format mc";
    let (expected, free) = measured(&shell, &format!("{run} --memory 1G --direct off"));
    assert!(
        free > allowed_kib(16),
        "the work is too small to show anything"
    );
    let expected = expected.ok();
    let saving = "--checkpoint run.mc --checkpoint-every 100ms";
    for options in ["", "--direct off", "--direct on", saving] {
        let (ended, peak) = measured(&shell, &format!("{run} --memory 16M --threads 2 {options}"));
        assert!(peak <= allowed_kib(16), "{peak} KiB");
        assert!(ended.ok() == expected);
    }
}

#[test]
#[ignore = "needs GNU time, and an optimised command in HASHLIFE"]
fn deep_trees_long_notes_and_many_threads_stay_near_the_limit() {
    let shell = Shell::new();
    let note = "n".repeat(16_000_000);
    shell.write(
        "notes.cells",
        format!("!Name: {note}\n!Author: {note}\nOOO\n"),
    );
    shell.write(
        "name.cells",
        format!("!Name: {}\nOOO\n", &note[..4_000_000]),
    );
    shell.write("row.cells", ".".repeat(16_000_000));
    shell.add_soup(100);
    let far_glider = format!("'{GLIDER}' -n 2^16000");
    for (limit_mib, arguments, status) in [
        (16, "gun.rle -n 2^16000 --threads 1 --timeout 3", 130),
        (48, far_glider.as_str(), 0),
        (1, far_glider.as_str(), 1),
        (1, "notes.cells -n 1 --checkpoint notes.mc", 0),
        (
            1,
            "- -n 2 --checkpoint notes.mc -o end.rle < notes.cells",
            0,
        ),
        (1, "name.cells -n 1 --checkpoint name.mc -o end.rle", 0),
        (1, "name.cells -n 2 --checkpoint name.mc -o end.rle", 0),
        (1, "row.cells", 1),
        (1, "soup.rle -n 300 --threads 1024", 0),
    ] {
        let (ended, peak) = measured(
            &shell,
            &format!("hashlife run {arguments} --memory {limit_mib}M"),
        );
        assert_eq!(ended.status, Some(status), "{arguments}");
        assert!(peak <= allowed_kib(limit_mib), "{peak} KiB for {arguments}");
    }
}

#[test]
fn little_memory_starts_few_threads() {
    let shell = Shell::new();
    shell.add_soup(100);
    let mut running = shell.start("hashlife run soup.rle -n 300 --threads 1024 --memory 1M");
    let mut threads = 0;
    wait_until(|| {
        threads = running.status("Threads:").parse().unwrap_or(0).max(threads);
        running.has_ended()
    });
    running.wait().ok();
    assert!((1..20).contains(&threads), "{threads} threads");
}
