/// Merging and removing activities, with what that changes in the record.
extension PomodoroState {
    mutating func merge(_ name: String, into other: String) throws -> [Record] {
        var source = try lists.activity(named: name)
        let merged = try lists.merge(source, into: lists.activity(named: other))
        let wasDone = source.doneAt != nil
        source.doneAt = nil
        return (wasDone ? [.activity(source)] : []) + (merged.doneAt == nil ? [] : [.activity(merged)])
    }

    /// It no longer counts as done. Its Pomodoros stay, under its last name.
    mutating func remove(_ name: String) throws -> [Record] {
        var activity = try lists.activity(named: name)
        let hasRows = activity.executed > 0 || activity.mergedIDs != nil || activity.id == current?.id
        let wasDone = activity.doneAt != nil
        lists.remove(id: activity.id)
        activity.doneAt = nil
        return (wasDone ? [.activity(activity)] : []) + (hasRows ? [.removed(activity)] : [])
    }
}
