#pragma once

#if defined(__SANITIZE_ADDRESS__)
#define ATTNLAB_ADDRESS_SANITIZER
#elif defined(__SANITIZE_THREAD__)
#define ATTNLAB_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ATTNLAB_ADDRESS_SANITIZER
#elif __has_feature(thread_sanitizer)
#define ATTNLAB_THREAD_SANITIZER
#endif
#endif

#if defined(ATTNLAB_ADDRESS_SANITIZER) || defined(ATTNLAB_THREAD_SANITIZER)
#define ATTNLAB_SANITIZER
#endif
