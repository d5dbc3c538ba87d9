"""`attach`: the keyboard to the appliance's socket, and its answers to the screen."""

import contextlib
import os
import socket
import sys
import threading

from engine.errors import Refused
from engine.messages import say, sentences
from firmware import language
from firmware.app.places import Places
from firmware.consoles.sockets import connect


def attach(places: Places, *, as_json: bool) -> None:
    try:
        connection = connect(places.socket, as_json=as_json, wanted_language=language.forced())
    except PermissionError as error:
        cure = say("Join its group with `sudo adduser $USER tablebot`, and log in again.")
        raise Refused(sentences(say("{path} is not open to this user.", path=places.socket), cure)) from error
    except OSError as error:
        cure = say("Start one with `tablebot run`, or `sudo systemctl start tablebot`.")
        raise Refused(sentences(say("No appliance is running on {folder}.", folder=places.state), cure)) from error
    input_ended = threading.Event()

    def send() -> None:
        # Not sys.stdin, whose lock would be held at exit if the appliance hangs up first.
        with contextlib.suppress(OSError), os.fdopen(os.dup(sys.stdin.fileno()), "rb") as typed:
            for line in typed:
                if not as_json and line.strip().lower() in (b"q", b"quit"):
                    break
                connection.sendall(line)
            input_ended.set()
            connection.shutdown(socket.SHUT_WR)

    threading.Thread(target=send, daemon=True).start()
    with connection, contextlib.suppress(ConnectionResetError):
        while data := connection.recv(65_536):
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
    if not input_ended.is_set():
        raise Refused(say("The appliance has stopped. Its game is saved. Attach again once it runs."))
