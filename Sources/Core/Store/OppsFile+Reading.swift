import Bus
import Daemon
import Linux
import Notation
import Opps

extension OppsFile {
    /// Reads a file that the user named. One that is unusable ends the program, as wrong usage.
    package static func read(_ path: String, knownPlaces: Places = [], explaining: (Mistakes) -> Mistakes = { $0 })
        throws -> OppsFile
    {
        let text: String
        do { text = try Files.text(at: path, limit: maximumBytes) } catch { throw Exit(.wrongUsage, "\(error)") }
        return try OppsFile(read: text, from: path, knownPlaces: knownPlaces, explaining: explaining)
    }

    /// The same, for a file whose text is at hand.
    package init(read text: String, from path: String, knownPlaces: Places, explaining: (Mistakes) -> Mistakes) throws {
        do {
            try self.init(parsing: text, file: path == "-" ? "stdin" : path, knownPlaces: knownPlaces)
        } catch {
            throw Exit(.wrongUsage, "\(explaining(error))")
        }
    }
}
