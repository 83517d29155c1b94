"""Workers: programs that answer an agent's mail. They are built on `client/`, and know nothing of the server.

job         what a handler is given, and what it gives back
loop        reading mail, running a handler for each message, and stopping
lease       holding a request while its handler runs
settling    getting a handler's result to the bus
kept        files for answers that the bus could not take
process     a child process that can be ended whole
shell       the handler that runs a sender's command
streaming   sending a command's output as it is written
script      the handler that runs a command
function    the handler that calls a Python function
shell       the handler that runs a sender's command, for `run`
assistants  the handlers that wake Claude Code and Codex
"""
