//! Stopping and killing `hashlife run`, and resuming it.

use std::fs;
use std::time::Duration;

use super::shell::{Ended, Running, Shell, wait_until};

const ENDLESS: &str = "hashlife run soup.rle -n 2^100 --checkpoint run.mc";

/// Checks that the line names the generation in the checkpoint, and that its cells are right.
fn assert_saved(shell: &Shell, ended: &Ended, status: i32, words: &str) {
    let saved = shell.load("run.mc");
    let generation = saved.generation();
    ended.fails(
        status,
        &format!("{words}; generation {generation} is saved in run.mc"),
    );
    assert_eq!(saved, shell.load("soup.rle").advance(generation).unwrap());
    assert_eq!(shell.files(), ["gun.rle", "run.mc", "soup.rle"]);
}

/// Whether the command has a file open that it has written to but not yet put in place.
fn is_writing(shell: &Shell, running: &Running) -> bool {
    let handles = fs::read_dir(format!("/proc/{}/fd", running.0.id()));
    handles.into_iter().flatten().flatten().any(|handle| {
        let is_draft = fs::read_link(handle.path()).is_ok_and(|path| {
            let name = path.file_name().unwrap().to_string_lossy();
            path.starts_with(shell.path("")) && name.starts_with(['#', '.'])
        });
        is_draft && fs::metadata(handle.path()).is_ok_and(|file| file.len() > 0)
    })
}

#[test]
fn a_signal_saves_the_last_whole_generation() {
    for signal in ["INT", "TERM", "HUP", "QUIT", "XCPU", "USR1", "USR2"] {
        let shell = Shell::new();
        shell.add_soup(64);
        let running = shell.start(&format!("{ENDLESS} --checkpoint-every 20ms -o end.mc"));
        wait_until(|| shell.path("run.mc").exists());
        running.signal(signal);
        assert_saved(&shell, &running.wait(), 130, "interrupted");
    }
}

#[test]
fn a_signal_that_was_inherited_as_ignored_stays_ignored() {
    let shell = Shell::new();
    shell.add_soup(64);
    let line = format!("trap '' HUP INT QUIT; exec {ENDLESS} --checkpoint-every 20ms");
    let mut running = Running(shell.command(&line).spawn().unwrap());
    wait_until(|| shell.path("run.mc").exists());
    for signal in ["HUP", "INT", "QUIT"] {
        running.signal(signal);
        // A run that had taken the signal would save once more at most.
        for _ in 0..2 {
            let before = shell.read("run.mc");
            wait_until(|| running.has_ended() || shell.read("run.mc") != before);
        }
        assert!(!running.has_ended(), "{signal}");
    }
    running.signal("TERM");
    assert_saved(&shell, &running.wait(), 130, "interrupted");
}

#[test]
fn only_a_second_demand_cuts_a_stop_short() {
    // The tally is more than a pipe holds, so the command cannot end until it is read.
    let search = format!(
        "hashlife soups --seed {} --budget 0 -n 1e15 --json",
        "k".repeat(999)
    );
    for (signals, is_cut_short) in [("HUP HUP XCPU XCPU TERM", false), ("HUP TERM INT", true)] {
        let shell = Shell::new();
        let mut running = shell.start(&search);
        wait_until(|| running.catches(libc::SIGTERM));
        std::thread::sleep(Duration::from_millis(500));
        for signal in signals.split(' ') {
            running.signal(signal);
            std::thread::sleep(Duration::from_millis(200));
        }
        if !is_cut_short {
            std::io::read_to_string(running.0.stdout.take().unwrap()).unwrap();
        }
        let ended = running.wait();
        assert_eq!(ended.status, Some(130));
        assert_eq!(
            ended.stderr.contains("go on with"),
            !is_cut_short,
            "{}",
            ended.stderr
        );
    }
}

#[test]
fn a_second_run_is_refused_and_a_killed_one_blocks_nobody() {
    let shell = Shell::new();
    shell.add_soup(64);
    shell.run("mkdir sub && ln -s ../run.mc sub/link.mc").ok();
    for (interval, is_saved) in [("1h", false), ("20ms", true)] {
        let running = shell.start(&format!("{ENDLESS} --checkpoint-every {interval}"));
        // Opening the checkpoint locks it too, but only for a moment.
        let is_locked = || shell.path(".run.mc.lock").exists();
        wait_until(|| {
            running.catches(libc::SIGTERM) && is_locked() && {
                std::thread::sleep(Duration::from_millis(200));
                is_locked()
            }
        });
        wait_until(|| shell.path("run.mc").exists() == is_saved);
        for second in [
            ENDLESS,
            "hashlife run '3o!' -n 1 --checkpoint run.mc",
            "hashlife run - --checkpoint sub/../run.mc",
            "hashlife run '3o!' --checkpoint sub/link.mc",
            "hashlife run '3o!' -o run.mc",
        ] {
            shell
                .start(second)
                .wait()
                .fails(1, "in use as the checkpoint of another run");
        }
        assert_eq!(shell.path("run.mc").exists(), is_saved);
    }
    let target = shell.load("run.mc").generation() + 1_u8;
    shell
        .run(&format!(
            "hashlife run soup.rle -n {target} --checkpoint run.mc"
        ))
        .ok();
    assert_eq!(
        shell.load("run.mc"),
        shell.load("soup.rle").advance(target).unwrap()
    );
    assert_eq!(shell.files(), ["gun.rle", "run.mc", "soup.rle", "sub"]);
}

#[test]
fn the_checkpoint_is_neither_the_input_nor_the_output_by_any_name() {
    let shell = Shell::new();
    shell
        .run("mkdir sub && ln -s sub up && ln -s c.rle link.rle && ln -s ../gun.rle sub/gun")
        .ok();
    for output in ["sub/../c.rle", "up/../c.rle", "link.rle", "$PWD/c.rle"] {
        let ended = shell.run(&format!(
            "hashlife run gun.rle --checkpoint c.rle -o {output}"
        ));
        ended.fails(2, "a file of its own");
    }
    shell.run("hashlife run gun.rle --checkpoint a.mc").ok();
    let before = [shell.read("gun.rle"), shell.read("a.mc")];
    for (arguments, words) in [
        ("a.mc --checkpoint a.mc", "but its input"),
        ("sub/gun --checkpoint up/../gun.rle", "but its input"),
        ("- --checkpoint gun.rle < gun.rle", "not a checkpoint"),
    ] {
        let ended = shell.run(&format!("hashlife run -n 9 {arguments}"));
        ended.fails(1, words);
        assert!(!ended.stderr.contains("remove"), "{ended:?}");
    }
    assert_eq!([shell.read("gun.rle"), shell.read("a.mc")], before);
    assert!(!shell.path("c.rle").exists());
}

#[test]
fn a_timeout_saves_although_no_checkpoint_is_due() {
    let shell = Shell::new();
    shell.add_soup(64);
    let ended = shell.start(&format!("{ENDLESS} --timeout 1s")).wait();
    assert_saved(&shell, &ended, 130, "timed out");
    let plain = shell.start("hashlife run soup.rle -n 2^100 --timeout 100ms");
    plain.wait().fails(130, "timed out");
}

#[test]
fn running_out_of_memory_saves_too() {
    let shell = Shell::new();
    shell.add_soup(256);
    let ended = shell.start(&format!("{ENDLESS} --memory 1M")).wait();
    assert_saved(&shell, &ended, 1, "limit of 1.0 MiB");
    assert!(shell.load("run.mc").generation().bits() > 0);
}

#[test]
fn a_run_killed_again_and_again_ends_with_the_same_bytes() {
    let (shell, mut rng) = (Shell::new(), fastrand::Rng::with_seed(1));
    shell.add_soup(400);
    shell.run("hashlife run soup.rle -n 2^4 -o start.rle").ok();
    let text = [b"#N Soup\n#C A note.\n", &shell.read("start.rle")[..]].concat();
    shell.write("start.rle", text);
    let run = "hashlife run start.rle -n 2^11 --json";
    let expected = shell.run(&format!("{run} -o unbroken.mc")).ok();

    let run = format!("{run} -o end.mc --checkpoint run.mc");
    let (mut reached, mut during_writes) = (0_u8.into(), 0);
    for round in 0..16 {
        let mut running = shell.start(&format!("{run} --checkpoint-every 0"));
        std::thread::sleep(Duration::from_millis(rng.u64(..80)));
        if round % 2 == 0 {
            wait_until(|| is_writing(&shell, &running) || running.has_ended());
            during_writes += u32::from(!running.has_ended());
        }
        drop(running);
        if shell.path("run.mc").exists() {
            let generation = shell.load("run.mc").generation();
            assert!(generation >= reached);
            reached = generation;
        }
    }
    assert!(during_writes > 0 && reached.bits() > 0);
    // The second time there is nothing left to do.
    for _ in 0..2 {
        let ended = shell.run(&run);
        assert!(
            ended.stderr.starts_with("resuming from generation"),
            "{ended:?}"
        );
        assert_eq!(ended.ok(), expected);
        assert!(shell.read("end.mc") == shell.read("unbroken.mc"));
    }
}

#[test]
fn another_run_leaves_the_checkpoint_alone() {
    let shell = Shell::new();
    shell
        .run("hashlife run gun.rle -n 100 --checkpoint run.mc")
        .ok();
    let before = [shell.read("run.mc"), shell.read("gun.rle")];
    for (arguments, words) in [
        (
            "'3o!' -n 200",
            "run.mc is a checkpoint of another pattern (Gosper glider gun)",
        ),
        (
            "gun.rle -n 200 --rule B36/S23",
            "run.mc is a checkpoint of another rule",
        ),
        (
            "gun.rle -n 99",
            "run.mc is at generation 100, past the target",
        ),
    ] {
        shell
            .run(&format!("hashlife run {arguments} --checkpoint run.mc"))
            .fails(1, words);
    }
    let ended = shell.run("hashlife run gun.rle -n 200 --checkpoint gun.rle");
    ended.fails(1, "gun.rle is not a checkpoint");
    assert_eq!([shell.read("run.mc"), shell.read("gun.rle")], before);
}

#[test]
fn a_signal_ends_a_blocked_read() {
    let shell = Shell::new();
    let mut running = shell.start("hashlife run - -o end.mc");
    // More than a pipe holds, so the command is reading by the time that this returns.
    std::io::Write::write_all(running.0.stdin.as_mut().unwrap(), &[b'\n'; 1 << 20]).unwrap();
    running.signal("INT");
    running.wait().fails(130, "interrupted");
    shell
        .start("hashlife run - --timeout 50ms")
        .wait()
        .fails(130, "timed out");
    assert_eq!(shell.files(), ["gun.rle"]);
}

#[test]
fn a_signal_ends_a_table_that_nobody_reads() {
    let shell = Shell::new();
    let mut running = shell.start("hashlife growth glider -n 1e9 --step 1");
    std::io::Read::read_exact(running.0.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    // Long enough to fill the pipe.
    std::thread::sleep(std::time::Duration::from_millis(500));
    running.signal("TERM");
    assert_eq!(running.wait().status, Some(130));
}

#[test]
fn a_signal_during_a_write_leaves_the_old_file_and_no_other() {
    let shell = Shell::new();
    shell.write("end.csv", "old");
    let running = shell.start("hashlife run gun.rle -n 1e9 -o end.csv");
    wait_until(|| is_writing(&shell, &running));
    running.signal("INT");
    running.wait().fails(130, "interrupted");
    assert_eq!(shell.read("end.csv"), b"old");
    assert_eq!(shell.files(), ["end.csv", "gun.rle"]);
}
