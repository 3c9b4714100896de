import Commands
import Daemon
import Glibc
import Text

/// The whole terminal, with keys read one at a time, for as long as this is kept.
final class FullScreen {
    private var original = termios()
    private var shown = ""

    init() throws {
        tcgetattr(STDIN_FILENO, &original)
        var raw = original
        // Ctrl-C and Ctrl-Z come as keys, so that the terminal is always put back.
        raw.c_lflag &= ~tcflag_t(ECHO | ICANON | ISIG)
        tcsetattr(STDIN_FILENO, TCSANOW, &raw)
        try Console.write("\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l")
    }

    deinit {
        try? Console.write("\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l")
        tcsetattr(STDIN_FILENO, TCSANOW, &original)
    }

    var size: (columns: Int, rows: Int) { Console.size ?? (80, 24) }

    /// Draws the lines in the middle.
    func show(_ lines: [Table.Cell]) throws {
        let (columns, rows) = size
        let top = max(0, rows - lines.count) / 2
        let picture = (0..<rows).map { row in
            let line = lines.indices.contains(row - top) ? lines[row - top] : ""
            let indent = String(repeating: " ", count: max(0, columns - line.text.displayWidth) / 2)
            return "\u{1B}[\(row + 1);1H\u{1B}[2K\(indent)\(line.style(line.text))"
        }.joined()
        if picture != shown { try Console.write(picture) }
        shown = picture
    }

    func ring() throws { try Console.write("\u{7}") }
}
