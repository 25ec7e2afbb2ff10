#include "src/error/what.h"

#include <string_view>

#include "src/error/context.h"
#include "src/error/evidence.h"
#include "src/error/explain.h"
#include "src/error/paddle_what.h"
#include "src/format/format.h"

namespace enforce::internal {
namespace {

void WriteMessage(const Failure& failure, Text& out) {
  const Span<Arg> parts(failure.args + failure.operand_count, failure.part_count);
  failure.streamed ? JoinMessage(parts, out) : FormatMessage(parts, out);
}

void WritePlace(const Site& site, Text& out) {
  if (!site.file.empty()) out << " (at " << BaseName(site.file) << ':' << site.line << ')';
}

std::string_view StandInMessage(const Site& site, const Evidence* evidence) {
  if (site.check == Check::kNone) return "no message";
  if (site.check != Check::kStatus) return "check failed";
  return evidence != nullptr && !evidence->description.empty() ? evidence->description
                                                               : "call failed";
}

template <class Write>
void WriteCheck(const Site& site, const Failure& failure, Code code, Write write_message,
                Draft& draft) {
  draft.SetLocation(site.file, site.line, site.function);
  draft.StartWhat();
  draft.text << CodeName(code) << ": ";
  draft.message = draft.text.Written(write_message);
  if (draft.message.begin == draft.message.end)
    draft.text << StandInMessage(site, failure.evidence);
  WritePlace(site, draft.text);
  Explain(site, failure, draft);
}

// The error is the kernel's check. The call that brought the news comes after it.
void WriteRemoteCheck(const Site& call, const Failure& failure, Code code, Draft& draft) {
  const RemoteCheck<std::string_view>& check = failure.evidence->check;
  Site site = Site::Parse(check.site, Check::kNone);
  site.file = check.file;
  site.function = check.function;
  WriteCheck(
      site, failure, code, [&] { draft.text << check.message; }, draft);
  draft.text << failure.evidence->details;
  if (call.operands[0].empty()) return;
  draft.text << "\n  Seen by the host";
  WritePlace(call, draft.text);
  if (failure.part_count != 0) WriteMessage(failure, draft.text << ": ");
  if (failure.identity.origin != Origin::kOurs) Explain(call, failure, draft);
}

}  // namespace

void WriteWhat(const Site& site, const Failure& failure, Code code, Draft& draft) {
  const Evidence* const evidence = failure.evidence;
  if (failure.paddle_message != nullptr) return WritePaddleWhat(site, failure, code, draft);
  if (evidence != nullptr && evidence->arrived && failure.part_count == 0 && !failure.logged) {
    draft.CopyFrom(*evidence->arrived);
    draft.attachment = evidence->attachment;
  } else if (evidence != nullptr && !evidence->check.site.empty()) {
    WriteRemoteCheck(site, failure, code, draft);
  } else {
    WriteCheck(
        site, failure, code, [&] { WriteMessage(failure, draft.text); }, draft);
    if (evidence != nullptr) draft.text << evidence->details;
  }
  WriteNotes(draft);
}

}  // namespace enforce::internal
