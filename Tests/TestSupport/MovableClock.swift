import Bus
import Foundation

/// The wall clock of the programs that a sandbox starts from now on. It stands still until it is moved, and to them
/// a move is time that passes.
package struct MovableClock {
    private let file: FileHandle

    package init(in box: Sandbox, at time: String) throws {
        let compiler = try box.run("cc", "-shared", "-fPIC", "-o", "clock.so", projectRoot + "/Tests/Real/set_clock.c")
        guard compiler.status == 0 else { throw Fault(compiler.errors) }
        let path = try box.write("clock", "")
        file = try FileHandle(forWritingTo: URL(fileURLWithPath: path))
        try move(to: time)
        box.environment["LD_PRELOAD"] = box.home + "/clock.so"
        box.environment["CLOCK_FILE"] = path
    }

    package func move(to time: String) throws {
        try file.seek(toOffset: 0)
        try file.write(contentsOf: withUnsafeBytes(of: Int64(instant(time).seconds)) { Data($0) })
    }
}
