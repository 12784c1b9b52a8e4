"""What a host can set, each read from the environment variable of the same name."""

from pathlib import Path
from typing import Annotated, Self

from platformdirs import user_data_path, user_state_path
from pydantic import NonNegativeInt, PositiveInt, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


class BadSetting(Exception):
    """Something that only the host can mend, said in one line."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, hide_input_in_errors=True)

    discord_token: SecretStr | None = None
    database_url: SecretStr | None = None
    shard_count: PositiveInt | None = None
    shard_ids: Annotated[list[NonNegativeInt] | None, NoDecode] = None
    health_file: Path | None = None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        shards = value.replace(",", " ").split()
        if not all(map(str.isdecimal, shards)):
            raise ValueError("list each shard's number, such as 0,1,2")
        return shards

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards across all processes")
        if not self.shard_ids or max(self.shard_ids) >= self.shard_count:
            raise ValueError(f"SHARD_IDS must list shards from 0 to {self.shard_count - 1}")
        self.shard_ids = sorted(set(self.shard_ids))
        return self

    def database(self) -> str:
        """The database's URL, which may hold a password."""
        if self.database_url is not None:
            return self.database_url.get_secret_value()
        return f"sqlite:///{user_data_path('ballpark') / 'ballpark.sqlite3'}"

    def heartbeat(self) -> Path:
        """The health check's file. Processes that share a machine have other shards, so other files."""
        first_shard = self.shard_ids[0] if self.shard_ids else 0
        return self.health_file or user_state_path("ballpark") / f"heartbeat-{first_shard}"


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        raise BadSetting(
            f"{str(fault['loc'][0]).upper()}: {reason}." if fault["loc"] else f"{reason}."
        ) from None
