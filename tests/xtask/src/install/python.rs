//! A Python of our own under the build folder, with the packages that the clients' scripts need.

use super::{Tool, tools};
use crate::paths;
use crate::process::show;
use anyhow::{Context, Result};
use duct::{Expression, cmd};

/// The scripts' folder, from the top of the repository.
pub const CLIENTS: &str = "tests/clients";

/// That Python, at the top of the repository.
pub fn python<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Result<Expression> {
    let (folder, wanted) = (paths::output("venv")?, paths::root().join(CLIENTS));
    let [wanted, installed] = [&wanted, &folder].map(|it| it.join("requirements.txt"));
    let program = folder.join("bin/python");
    if !program.exists() || fs_err::read(&installed).ok() != Some(fs_err::read(&wanted)?) {
        tools([Tool::Python])?;
        eprintln!("Installing Python packages in {}", folder.display());
        show(&cmd!("python3", "-m", "venv", "--clear", &folder))?;
        let options = "-m pip install --quiet --disable-pip-version-check --requirement";
        show(&cmd(&program, options.split(' ').map(Into::into).chain([wanted.clone()])))
            .context("cannot install the Python packages, which need Python 3.11 or later")?;
        fs_err::copy(&wanted, &installed)?;
    }
    Ok(cmd(program, arguments).dir(paths::root()))
}
