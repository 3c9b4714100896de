import Text

extension String {
    private static let terminalWords = ["\"opp ", " opp ", "systemctl ", "journalctl ", " --", "\"--"]

    /// The core words a fault for a terminal: what is wrong, and then a command or a flag to try. The app shows only the
    /// first part. Nil if there is nothing else.
    var withoutTerminalAdvice: String? {
        guard namesCommand else { return self }
        let sentences = lines.flatMap { $0.split(separator: ". ") }.map { sentence in
            sentence.split(separator: "; ").prefix { !String($0).namesCommand }.joined(separator: "; ").trimmed
        }
        let kept = sentences.filter { !$0.isEmpty }
        return kept.isEmpty ? nil : kept.map { $0.hasSuffix(".") ? $0 : $0 + "." }.joined(separator: " ")
    }

    private var namesCommand: Bool { Self.terminalWords.contains { (" " + self).contains($0) } }
}
