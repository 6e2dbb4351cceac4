"""One driver, and the named queries that run on it. Every transaction is safe to run again."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from neo4j import READ_ACCESS, WRITE_ACCESS, GraphDatabase, ManagedTransaction, Session
from neo4j.exceptions import ClientError, DriverError, IncompleteCommit, Neo4jError

from sitewalk import __version__
from sitewalk.errors import InputError, SitewalkError
from sitewalk.store.cypher import load
from sitewalk.store.neo4j.failures import cannot_connect, failed
from sitewalk.store.neo4j.login import Login
from sitewalk.store.protocol import Access

FORMAT_VERSION = 3
RETRY_SECONDS = 30.0
_CONNECT_SECONDS = 5.0

T = TypeVar("T")
Rows = list[Any]


class Run(Protocol):
    def __call__(self, name: str, /, **parameters: object) -> Rows:
        """Run cypher/neo4j/NAME.cypher in the open transaction."""


class Connection:
    def __init__(self, login: Login, access: Access) -> None:
        self.login = login
        self.is_reader = access == "read"
        self._is_current = False
        self.driver = GraphDatabase.driver(
            login.uri,
            auth=login.auth,
            user_agent=f"sitewalk/{__version__}",
            connection_timeout=_CONNECT_SECONDS,
            connection_acquisition_timeout=2 * _CONNECT_SECONDS,
            max_transaction_retry_time=RETRY_SECONDS,
            initial_retry_delay=0.05,
            retry_delay_multiplier=1.5,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
        try:
            self._prepare(access)
        except BaseException:
            self.close()
            raise

    def read(self, name: str, /, **parameters: object) -> Rows:
        return self._alone(name, parameters, READ_ACCESS)

    def write(self, name: str, /, **parameters: object) -> Rows:
        return self._alone(name, parameters, WRITE_ACCESS)

    def transact(self, work: Callable[[Run], T]) -> T:
        """Run `work` in one transaction; again after a deadlock, or if the server comes back."""
        with self.session() as session:
            while True:
                # If the answer to a commit was lost, doing the work again does no harm.
                with suppress(IncompleteCommit):
                    return session.execute_write(lambda tx: work(_runner(tx)))

    @contextmanager
    def session(self) -> Iterator[Session]:
        with self.explained(), self._session() as session:
            yield session

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (Neo4jError, DriverError, OSError) as error:
            raise failed(self.login, error) from error

    def upgrade(self) -> None:
        """Later formats only add to the schema."""
        if not self._is_current:
            self.create("schema")
            self.write("save_format", format=FORMAT_VERSION)
            self._is_current = True

    def create(self, name: str, /, **parameters: object) -> None:
        """Run a file of constraints and indexes, and wait until they can be used."""

        def create(tx: ManagedTransaction) -> None:
            for statement in load(name, "neo4j").split(";")[:-1]:
                tx.run(statement, parameters).consume()

        with self.session() as session:
            # IF NOT EXISTS still fails when another sitewalk is creating the same thing.
            with suppress(ClientError):
                session.execute_write(create)
            session.execute_write(create)
        self.write("await_indexes", names=[index for (index,) in self.read("filling_indexes")])

    def accepts_writes(self) -> bool:
        try:
            self.upgrade()
            self.write("save_format", format=FORMAT_VERSION)
        except SitewalkError:
            return False
        return True

    def as_far_as_allowed(self) -> AbstractContextManager[None]:
        """Around writes that only save work, which a reader may lack the right to make."""
        return suppress(SitewalkError) if self.is_reader else nullcontext()

    def close(self) -> None:
        self.driver.close()

    def _alone(self, name: str, parameters: dict[str, object], mode: str) -> Rows:
        with self.explained(), self._session(default_access_mode=mode) as session:
            try:
                # One round trip, where a transaction that can be retried takes three.
                return session.run(load(name, "neo4j"), parameters).values()
            except (Neo4jError, DriverError):
                retrying = session.execute_read if mode == READ_ACCESS else session.execute_write
                return retrying(lambda tx: _runner(tx)(name, **parameters))

    def _session(self, **settings: Any) -> Session:
        return self.driver.session(
            database=self.login.database,
            bookmark_manager=self.driver.execute_query_bookmark_manager,
            fetch_size=-1,
            **settings,
        )

    def _prepare(self, access: Access) -> None:
        try:
            # Outside a managed transaction nothing is retried, so a wrong address fails at once.
            with self._session(default_access_mode=READ_ACCESS) as session:
                result = session.run(load("format", "neo4j"))
                [version] = result.value()
                # Naming the database saves asking for it at the start of each session.
                self.login = replace(self.login, database=result.consume().database)
        except Exception as error:  # A port that is not Bolt's raises the driver's private errors.
            raise cannot_connect(self.login, error) from error
        self._is_current = version == FORMAT_VERSION
        if access != "read" and (version or 0) < FORMAT_VERSION:
            self.upgrade()
        elif version is not None and version > FORMAT_VERSION:
            raise InputError(
                f"The store at {self.login.uri} has format {version}, from a newer sitewalk; this "
                f"one reads format {FORMAT_VERSION}.\nUpgrade sitewalk to open it."
            )


def _runner(tx: ManagedTransaction) -> Run:
    return lambda name, /, **parameters: tx.run(load(name, "neo4j"), parameters).values()
