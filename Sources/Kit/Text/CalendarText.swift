/// How iCalendar writes texts and lines.
extension String {
    /// As the value of a property.
    package var asCalendarText: String {
        lines.map { line in
            line.printable.unicodeScalars.map { "\\;,".unicodeScalars.contains($0) ? "\\\($0)" : String($0) }.joined()
        }.joined(separator: "\\n")
    }

    /// The text folded into lines, with the last line end. No line of a file may be over 75 bytes.
    package var asCalendarLine: String {
        guard utf8.count > 75 else { return self + "\r\n" }
        var result = ""
        var room = 75
        for scalar in unicodeScalars {
            if UTF8.width(scalar) > room {
                result += "\r\n "
                room = 74
            }
            result.unicodeScalars.append(scalar)
            room -= UTF8.width(scalar)
        }
        return result + "\r\n"
    }
}
