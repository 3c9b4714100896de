import Bus
import Client
import ForeignTasks
import Text

extension Routes {
    /// What a file of another program's tasks would bring. With `save` it is imported. `bytes` has a character for each byte.
    func importTasks(_ request: JSONObject) throws -> JSONObject {
        let name: String = try request.required("name")
        let bytes = try request.required("bytes", as: String.self).unicodeScalars.map {
            UInt8(truncatingIfNeeded: $0.value)
        }
        let format = TaskFormat(of: String(savedAs: bytes), named: name)
        guard format != .opps else {
            throw Fault(
                tr(
                    "This is no file of tasks. It can be from Todoist, Google Tasks or Taskwarrior, an iCalendar file, or a todo.txt."
                ))
        }
        let plan = try TaskImport(bytes, named: name, as: format, in: session)
        let isSaved = request["save"] == true
        if isSaved { try plan.carryOut(in: session) }
        return JSONObject(["summary": plan.summary(isDone: isSaved), "count": plan.count(of: .new)])
    }
}
