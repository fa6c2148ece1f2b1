// The server's requests about pass logs.

import type { Location, Position } from "vscode-languageclient/node";

/** A log, and perhaps a place in it. With a `dump`, the position counts from that dump's header. */
export interface Place {
  uri: string;
  dump?: number;
  position?: Position;
}

export interface Dump {
  index: number;
  title: string;
  pass: string;
  subject: string;
  summary: string;
  failed: boolean;
  unchanged: boolean;
  location: Location;
}

export interface DumpList {
  dumps: Dump[];
  current: number | null;
}

export interface DumpText {
  dump: Dump;
  line: number;
  text: string;
}

export interface Diff {
  before: string;
  after: string;
  /** For each line of `after`, its line in the dump. */
  lines: number[];
}

export interface Changes extends Diff {
  dump: Dump;
  previous: number | null;
  next: number | null;
}

export interface Step {
  dump: Dump;
  line: number;
  event: string;
  text: string;
}

export interface FirstError {
  dump: Dump | null;
  location: Location;
  message: string;
}
