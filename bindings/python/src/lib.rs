//! `wuzi._wuzi`: JSON in and JSON out. The package round it turns that into Python's values.

use std::cell::OnceCell;
use std::thread::{self, ThreadId};
use std::time::Duration;

use parking_lot::RwLock;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use wuzi::unstable::api::ApiError;
use wuzi::unstable::local::{Caller, Local};

pyo3::create_exception!(_wuzi, Problem, pyo3::exceptions::PyException, "Has a problem's JSON.");

/// The thread that is ending the program. Each callback holds this for reading.
/// Python would end a daemon thread that is in one by unwinding its stack, which aborts in Rust.
static EXITING: RwLock<Option<ThreadId>> = RwLock::new(None);
const LONGEST_WAIT_AT_EXIT: Duration = Duration::from_secs(2);

/// Waits for the callbacks that are under way, and allows no more but on this thread.
#[pyfunction]
fn end_callbacks(python: Python) {
    let this = Some(thread::current().id());
    python.detach(|| EXITING.try_write_for(LONGEST_WAIT_AT_EXIT).map(|mut it| *it = this));
}

/// Boxed, since Python does not align its objects to a cache line.
#[pyclass(frozen, module = "wuzi._wuzi")]
struct Engine(Box<Local>);

#[pymethods]
impl Engine {
    /// It keeps the GIL, so that no `fork` comes while the rules' tables are half made.
    #[new]
    fn new(options: &str) -> PyResult<Engine> {
        Local::new(options.as_bytes()).map(Box::new).map(Engine).map_err(problem)
    }

    fn call(
        &self,
        python: Python,
        route: &str,
        body: &str,
        on_progress: Option<Py<PyAny>>,
    ) -> PyResult<String> {
        let answer = Raised::without_the_gil(python, |raised| {
            let progress = on_progress.as_ref().map(|take| {
                |json: &str| _ = raised.goes_on(|python| take.call1(python, (json,)).map(drop))
            });
            let progress = progress.as_ref().map(|it| it as _);
            self.0.call(
                route,
                body.as_bytes(),
                Caller { goes_on: &|| raised.has_no_signal(), progress },
            )
        });
        answer?.map_err(problem)
    }

    /// Each reply, and whether it is a problem.
    fn call_many(
        &self,
        python: Python,
        route: &str,
        bodies: Vec<PyBackedStr>,
    ) -> PyResult<Vec<(String, bool)>> {
        Raised::without_the_gil(python, |raised| {
            let answers = self.0.call_many(route, &bodies, &|| raised.has_no_signal()).into_iter();
            answers
                .map(|it| it.map_or_else(|error| (error.to_json(), true), |json| (json, false)))
                .collect()
        })
    }

    fn cancel(&self) {
        self.0.cancel();
    }
}

/// What a signal's handler or a callback raised during a call. It ends the call.
#[derive(Default)]
struct Raised(OnceCell<PyErr>);

impl Raised {
    fn without_the_gil<T: Send>(
        python: Python,
        work: impl FnOnce(&Raised) -> T + Send,
    ) -> PyResult<T> {
        python.detach(|| {
            let raised = Raised::default();
            let result = work(&raised);
            raised.0.into_inner().map_or(Ok(result), Err)
        })
    }

    fn goes_on(&self, step: impl FnOnce(Python) -> PyResult<()>) -> bool {
        let keep = |error| drop(self.0.set(error));
        let exiting = EXITING.read_recursive();
        let may_attach = exiting.is_none_or(|it| it == thread::current().id());
        self.0.get().is_none() && may_attach && Python::attach(step).map_err(keep).is_ok()
    }

    fn has_no_signal(&self) -> bool {
        self.goes_on(|python| python.check_signals())
    }
}

/// Python's own parser takes longer over a small reply than the engine does.
#[pyfunction]
fn decode<'py>(python: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    let parsed = jiter::PythonParse::default().python_parse(python, json.as_bytes());
    parsed.map_err(|error| jiter::map_json_error(json.as_bytes(), &error))
}

fn problem(error: ApiError) -> PyErr {
    Problem::new_err(error.to_json())
}

#[pymodule]
fn _wuzi(module: &Bound<PyModule>) -> PyResult<()> {
    module
        .py()
        .import("atexit")?
        .call_method1("register", (wrap_pyfunction!(end_callbacks, module)?,))?;
    module.add_function(wrap_pyfunction!(decode, module)?)?;
    module.add_class::<Engine>()?;
    module.add("Problem", module.py().get_type::<Problem>())?;
    module.add("ROUTES", Vec::from_iter(Local::routes()))?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))
}
