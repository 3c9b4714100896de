import Bus
import Testing
import Text

struct FramingTests {
    private func frames(_ bytes: [UInt8], chunk: Int) -> [String] {
        var framer = LineFramer()
        var log = SavedLog()
        var frames = stride(from: 0, to: bytes.count, by: chunk).flatMap {
            framer.push(log.normalise(Array(bytes[$0..<min($0 + chunk, bytes.count)]), isLast: false))
        }
        frames += framer.push(log.normalise([], isLast: true)) + [framer.finish()].compactMap { $0 }
        return frames.map { "\($0.number) \($0.bytes.map { String(decoding: $0, as: UTF8.self) } ?? "too long")" }
    }

    @Test(arguments: [1, 2, 3, 7, 1000])
    func chunksAndEncodingsMakeNoDifference(chunk: Int) {
        let text = "\u{FEFF}{\"å\":1}\r\n\n  \n🙂\nlast"
        let little = text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
        let big = text.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }
        for bytes in [Array(text.utf8), little, big, Array(little.dropFirst(2))] {
            #expect(frames(bytes, chunk: chunk) == ["1 {\"å\":1}", "4 🙂", "5 last"])
        }
    }

    @Test(arguments: [4096, 1 << 24])
    func theLineAfterAnOverlongOneIsRead(chunk: Int) {
        let full = [UInt8](repeating: 120, count: Line.maximumBytes)
        let result = frames(full + [10] + full + Array("x\nnext\n".utf8), chunk: chunk)
        #expect(result.map { String($0.prefix(10)) } == ["1 xxxxxxxx", "2 too long", "3 next"])
    }

}
