import Bus
import Daemon
import Glibc
import Linux
import Text

/// Asking the user for things.
package enum Prompt {
    /// One line of standard input. On a terminal it is asked for, and not shown as it is typed.
    package static func secret(_ question: String) throws -> String { try password(question).trimmed }

    /// Asks for a secret as `secret` does, and keeps any spaces at its ends.
    package static func password(_ question: String) throws -> String {
        var original = termios()
        let isTerminal = tcgetattr(STDIN_FILENO, &original) == 0
        if isTerminal {
            var quiet = original
            quiet.c_lflag = quiet.c_lflag & ~tcflag_t(ECHO) | tcflag_t(ECHONL)
            tcsetattr(STDIN_FILENO, TCSANOW, &quiet)
        }
        defer { if isTerminal { tcsetattr(STDIN_FILENO, TCSANOW, &original) } }
        return try rawLine(question)
    }

    package static func line(_ question: String) throws -> String { try rawLine(question).trimmed }

    /// Asks until `take` accepts the answer. An empty one is what is offered; with nothing offered, it skips the question.
    /// Only a person can be asked again, so from a pipe a wrong answer ends the program.
    package static func insist(_ question: String, offering usual: String? = nil, take: (String) throws -> Void) throws
    {
        while true {
            let typed = try answer(to: question + (usual.map { " [\($0.printable)]" } ?? ""))?.trimmed ?? ""
            guard let text = typed.isEmpty ? usual : typed else { return }
            do { return try take(text) } catch  where Descriptor.standardInput.isTerminal && !typed.isEmpty {
                Console.complain("\(error)")
            }
        }
    }

    private static func answer(to question: String) throws -> String? {
        if Descriptor.standardInput.isTerminal {
            try Descriptor.standardError.write(Array("\(question): ".utf8), named: "standard error")
        }
        return readLine()?.withPlainLineEnds.filter { !$0.isNewline }
    }

    private static func rawLine(_ question: String) throws -> String {
        guard let answer = try answer(to: question), !answer.trimmed.isEmpty
        else {
            throw Exit(.wrongUsage, tr("opp: nothing was given for \"\(question)\" on standard input"))
        }
        return answer
    }

    /// The number of the choice that is taken, from 0. Enter alone takes the first.
    package static func choice(among choices: [String]) throws -> Int {
        var chosen = 0
        let menu = choices.enumerated().map { "\($0 + 1)) \($1.printable)" }.joined(separator: "  ")
        try insist(menu, offering: "1") { typed in
            let named =
                choices.indices.first { typed == "\($0 + 1)" }
                ?? choices.indices.first { choices[$0].folded.hasPrefix(typed.folded) }
            guard let named else { throw Fault(tr("answer with a number from 1 to \(choices.count)")) }
            chosen = named
        }
        return chosen
    }

    /// Whether Ctrl-Z is pressed in time. Any other key ends the wait and is left unread, since it may begin the next command.
    package static func isUndoPressed(_ offer: String, within patience: Span) throws -> Bool {
        var original = termios()
        tcgetattr(STDIN_FILENO, &original)
        var raw = original
        raw.c_lflag &= ~tcflag_t(ECHO | ICANON)
        // The first two are Ctrl-C and Ctrl-\. They come as keys, so that the terminal is always put back.
        raw.c_cc.0 = 0
        raw.c_cc.1 = 0
        // Ctrl-Z comes as a signal, whose only effect is to cut the wait short.
        let usual = signal(SIGTSTP) { _ in }
        defer { signal(SIGTSTP, usual) }
        tcsetattr(STDIN_FILENO, TCSANOW, &raw)
        defer { tcsetattr(STDIN_FILENO, TCSANOW, &original) }
        try Descriptor.standardError.write(Array(offer.utf8), named: "standard error")
        var input = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
        let isPressed = poll(&input, 1, Int32(patience.seconds * 1000)) < 0 && errno == EINTR
        try Descriptor.standardError.write(Array("\r\u{1B}[K".utf8), named: "standard error")
        return isPressed
    }

    /// Ends the program unless the user agrees, here or by `--yes`.
    package static func confirm(_ question: String, _ arguments: Arguments) throws {
        guard !arguments.has("--yes") else { return }
        let answer = try? line("\(question.printable) [\(tr("y/N"))]").folded
        guard let answer, [tr("yes"), "yes"].contains(where: { $0.hasPrefix(answer) }) else {
            throw Exit(.failed, "opp: " + tr("nothing is done; answer y, or add --yes"))
        }
    }

    /// Lets the user change a text in their editor, by way of a file at `path`.
    package static func edit(_ text: String, at path: String) throws -> String {
        try Files.replace(path, with: text)
        let editor =
            Environment.value("VISUAL") ?? Environment.value("EDITOR")
            ?? (Programs.find("editor") == nil ? "vi" : "editor")
        // The editor's setting is a command line; the path stays an argument.
        let id = try Programs.start("/bin/sh", ["-c", editor + " \"$1\"", "sh", path], asDaemon: false)
        let ending = try Programs.wait(for: id)
        guard ending == .status(0) else {
            throw Fault(tr("the editor \(ending), so nothing is changed"))
        }
        return try Files.text(at: path, limit: 1 << 20)
    }
}
