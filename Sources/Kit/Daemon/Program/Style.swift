import Text

/// How text looks in a terminal. Anywhere else it is plain.
package enum Style: Int {
    case plain = 0
    case bold = 1
    case dim = 2
    case red = 31
    case green = 32
    case yellow = 33

    /// The text made safe for a terminal, then styled.
    package func callAsFunction(_ text: some StringProtocol) -> String {
        self == .plain || text.isEmpty || !Console.usesColour
            ? text.printable : "\u{1B}[\(rawValue)m\(text.printable)\u{1B}[0m"
    }
}
