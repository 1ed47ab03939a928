#pragma once

#include <QString>

namespace attnlab {

/// Room on the disk, held as a file of filler, so that the autosave still has some once the disk is full.
class Reserve {
public:
    explicit Reserve(QString path) : path_(std::move(path)) {}

    /// Holds `bytes`, or as much of that as the disk has.
    void hold(qint64 bytes) const;
    /// False if there was nothing to give up.
    bool giveUp() const;

private:
    QString path_;
};

} // namespace attnlab
