//! Saving is all or nothing.

use std::io::ErrorKind;
use std::{fmt, fs, panic};

use gamecore::{Reservation, save};

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    save(&path, "old").unwrap();
    let failing = fmt::from_fn(|f| f.write_str(&"x".repeat(1 << 20)).map(|()| panic!("half way")));
    assert!(panic::catch_unwind(|| save(&path, failing)).is_err());
    assert!(save(&path, fmt::from_fn(|f| f.write_str("half").and(Err(fmt::Error)))).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert!(save(folder.path(), "text").is_err() && save(path.join("below"), "text").is_err());
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (path, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&path, &link).unwrap();
    save(&link, "new").unwrap();
    assert!(link.is_symlink() && fs::read_to_string(&path).unwrap() == "new");
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_stays_a_link_and_a_circle_of_links_is_refused() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let [target, link, circle] = ["target", "link", "circle"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    symlink("circle", &circle).unwrap();
    save(&link, "new").unwrap();
    assert!(link.is_symlink() && fs::read_to_string(target).unwrap() == "new");
    assert!(save(&circle, "new").is_err() && circle.is_symlink());
}

#[test]
fn a_read_only_file_is_kept() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "old").unwrap();
    let mut permissions = file.path().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    assert_eq!(save(&file, "new").unwrap_err().kind(), ErrorKind::PermissionDenied);
    assert_eq!(Reservation::new(&file).unwrap_err().kind(), ErrorKind::PermissionDenied);
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");
}

#[cfg(unix)]
#[test]
fn an_open_log_is_added_to() {
    use std::os::fd::AsRawFd;

    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "earlier ").unwrap();
    let log = fs::File::options().append(true).open(&file).unwrap();
    save(format!("/dev/fd/{}", log.as_raw_fd()), "later").unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "earlier later");
}

#[test]
fn leftovers_are_swept_and_files_in_use_are_not() {
    let folder = tempfile::tempdir().unwrap();
    let [left, path, other] = [".gamecore-tmp-x", "a", "b"].map(|name| folder.path().join(name));
    fs::write(&left, "half").unwrap();
    let reservation = Reservation::new(&path).unwrap();
    let slow = fmt::from_fn(|f| {
        save(&other, "meanwhile").unwrap();
        f.write_str("whole")
    });
    save(&path, slow).unwrap();
    assert!(!left.exists());
    assert_eq!(Reservation::new(&path).unwrap_err().kind(), ErrorKind::ResourceBusy);
    drop(reservation);
    drop(Reservation::new(&path).unwrap());
    assert_eq!(fs::read_to_string(&path).unwrap(), "whole");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
