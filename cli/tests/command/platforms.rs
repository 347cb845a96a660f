//! What each system does in its own way: threads, pages, locks and paths. None of it needs `sh`.

use std::fs::{self, File};
use std::io::read_to_string;

use hashlife::{Direct, Engine};

use super::shell::{Shell, wait_until};
use crate::common::{NaiveRule, cells_of, gun};

#[test]
fn threads_within_a_memory_limit_give_the_right_cells() {
    let shell = Shell::new();
    let soup = shell.add_soup(60);
    shell
        .hashlife("run soup.rle -n 50 --threads 3 --memory 1M -o end.rle")
        .ok();
    let expected = NaiveRule::life_like(&[3, 4], &[3, 4]).advance(&cells_of(&soup), 0, 50);
    assert_eq!(cells_of(&shell.load("end.rle")), expected);

    // The arenas become mapped pages, grow, and fill the limit.
    let roomy = Engine::builder().direct(Direct::Off).build();
    let soup = shell.add_soup(700).with_engine(&roomy).unwrap();
    let expected = soup.advance(1200).unwrap();
    assert!(roomy.memory_used() > 12 << 20);
    for direct in ["off", "auto"] {
        let run = "run soup.rle -n 1200 --threads 3 --memory 12M -o end.mc";
        shell.hashlife(&format!("{run} --direct {direct}")).ok();
        assert_eq!(shell.load("end.mc"), expected);
    }
}

#[test]
fn a_checkpoint_is_locked_outlives_a_kill_and_is_resumed() {
    let shell = Shell::new();
    let soup = shell.add_soup(64);
    let endless = "run soup.rle -n 2^100 --checkpoint run.mc";
    let arguments = format!("{endless} --checkpoint-every 20ms");
    let running = shell.start_hashlife(&arguments);
    wait_until(|| shell.path("run.mc").exists());
    shell.hashlife(endless).fails(1, "in use");
    drop(running);

    let saved = shell.load("run.mc").generation();
    let later = &saved + 9_u8;
    let ended = shell.hashlife(&format!(
        "run soup.rle -n {later} --checkpoint run.mc -o end.mc"
    ));
    let resuming = format!("resuming from generation {saved} ");
    assert!(ended.stderr.contains(&resuming), "{ended:?}");
    ended.ok();
    assert_eq!(shell.load("end.mc"), soup.advance(later).unwrap());
    assert!(!shell.path(".run.mc.lock").exists());
}

#[test]
fn a_file_is_replaced_whole_under_a_reader() {
    let shell = Shell::new();
    let old = String::from_utf8(shell.read("gun.rle")).unwrap();
    let reader = File::open(shell.path("gun.rle")).unwrap();
    let replace = || shell.hashlife("run gun.rle -n 30 -o gun.rle");
    let ended = replace();
    assert_eq!(read_to_string(reader).unwrap(), old);
    // Wine 8 and some file systems of Windows replace no file that is open.
    if cfg!(windows) && ended.status != Some(0) {
        ended.fails(1, "cannot write gun.rle");
        assert_eq!(shell.read("gun.rle"), old.as_bytes());
        replace().ok();
    } else {
        ended.ok();
    }
    assert_eq!(shell.load("gun.rle"), gun().advance(30).unwrap());
    assert_eq!(shell.files(), ["gun.rle"]);
}

#[test]
fn paths_may_have_blanks_and_accents() {
    let shell = Shell::new();
    let [start, checkpoint, end] = ["canon à planeurs.rle", "étape 1.mc", "終 ü.mc.gz"]
        .map(|name| format!("mes données/{name}"));
    fs::create_dir(shell.path("mes données")).unwrap();
    shell.write(&start, shell.read("gun.rle"));
    for count in ["30", "60"] {
        let words = ["run", &start, "-n", count, "--checkpoint", &checkpoint];
        let mut command = shell.direct(words.into_iter().chain(["-o", &end]));
        assert!(command.output().unwrap().status.success());
    }
    assert_eq!(shell.load(&end), gun().advance(60).unwrap());
}
