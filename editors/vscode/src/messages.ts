/** A notification turns `[text](target)` into a link, and the server's messages quote the user's text. */
export function plain(message: string): string {
  return message.replaceAll("](", "] (");
}

export function messageOf(error: unknown): string {
  return plain(error instanceof Error ? error.message : String(error));
}
