import Daemon
import Text

/// Counts as columns in the terminal.
struct ColumnChart {
    private static let height = 4
    private static let blocks = Array(" ▁▂▃▄▅▆▇█")

    let text: String

    /// A label may run on under the columns after its own, if theirs are empty.
    init(_ title: String, _ values: [Int], labels: [String], _ style: Style) {
        let most = values.max() ?? 0
        let step = values.count > 12 ? 2 : 6
        let margin = max(3, String(most).count)
        func scale(_ text: String) -> String { String(repeating: " ", count: margin - text.count) + text }
        let rows = (0..<Self.height).reversed().filter { _ in most > 0 }.map { row in
            let columns = values.map { value in
                let eighths = (value * Self.height * 8 + most - 1) / most - row * 8
                return String(repeating: Self.blocks[min(8, max(0, eighths))], count: step - 1)
            }
            let isTop = row == Self.height - 1
            return Style.dim(scale(isTop ? String(most) : "") + (isTop ? " ┤" : " │"))
                + style(columns.joined(separator: " "))
        }
        let axis = scale("0") + " └" + String(repeating: "─", count: values.count * step)
        let legend = labels.enumerated().reduce("") { $0.padded(to: margin + 2 + $1.offset * step) + $1.element }
        text = ([Style.bold(title)] + rows + [Style.dim(axis), Style.dim(legend)]).map { $0 + "\n" }.joined()
    }
}
