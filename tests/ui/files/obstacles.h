#pragma once

#include "ui/words/i18n.h"

#include <QFile>
#include <catch2/catch.hpp>

#include <csignal>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace attnlab::test {

/// While it lives, no file of this process grows past `bytes`.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        REQUIRE(setrlimit(RLIMIT_FSIZE, &limit) == 0);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit before_{};
};

/// Permissions don't hold root back, so root acts as "nobody" while it lives.
class ReadOnlyFolder {
public:
    explicit ReadOnlyFolder(QString path) : path_(std::move(path)) {
        constexpr uid_t nobody = 65534;
        QFile::setPermissions(path_, QFile::ReadOwner | QFile::ExeOwner | QFile::ReadGroup | QFile::ExeGroup |
                                         QFile::ReadOther | QFile::ExeOther);
        REQUIRE((user_ != 0 || seteuid(nobody) == 0));
    }
    ~ReadOnlyFolder() {
        CHECK(seteuid(user_) == 0);
#ifdef __linux__
        prctl(PR_SET_DUMPABLE, 1); // A change of user turns this off, and LeakSanitizer needs it.
#endif
        QFile::setPermissions(path_, QFile::permissions(path_) | QFile::WriteOwner);
    }

private:
    QString path_;
    uid_t user_ = geteuid();
};

/// What `write` says under an obstacle, which is gone again before the test reports anything to a file.
template <class Obstacle, class Setting>
std::string failureUnder(const Setting& setting, const std::function<void()>& write) {
    try {
        const Obstacle obstacle(setting);
        write();
    } catch (const Error& failure) {
        return failure.what();
    }
    return "It was written.";
}

} // namespace attnlab::test
