#include "src/trace/dwarf/value.h"

ENFORCE_INTERNAL_BEGIN_NAMESPACE
namespace internal::dwarf {

std::uint64_t ReadLength(ByteReader& reader, Encoding& encoding) {
  const auto length = reader.Fixed<std::uint32_t>();
  encoding.offset_size = length == UINT32_MAX ? 8 : 4;
  return length == UINT32_MAX ? reader.Fixed<std::uint64_t>() : length;
}

unsigned FixedSize(Form form, Encoding encoding) {
  switch (form) {
    case Form::kFlagPresent:
    case Form::kImplicitConst:
      return 0;
    case Form::kAddrx1:
    case Form::kData1:
    case Form::kFlag:
    case Form::kRef1:
    case Form::kStrx1:
      return 1;
    case Form::kAddrx2:
    case Form::kData2:
    case Form::kRef2:
    case Form::kStrx2:
      return 2;
    case Form::kAddrx3:
    case Form::kStrx3:
      return 3;
    case Form::kAddrx4:
    case Form::kData4:
    case Form::kRef4:
    case Form::kRefSup4:
    case Form::kStrx4:
      return 4;
    case Form::kData8:
    case Form::kRef8:
    case Form::kRefSig8:
    case Form::kRefSup8:
      return 8;
    case Form::kData16:
      return 16;
    case Form::kAddr:
      return encoding.address_size;
    case Form::kRefAddr:
      return encoding.version == 2 ? encoding.address_size : encoding.offset_size;
    case Form::kGnuRefAlt:
    case Form::kGnuStrpAlt:
    case Form::kLineStrp:
    case Form::kSecOffset:
    case Form::kStrp:
    case Form::kStrpSup:
      return encoding.offset_size;
    default:
      return kSizeVaries;
  }
}

Value ReadValue(Form form, Encoding encoding, ByteReader& reader) {
  while (form == Form::kIndirect) form = static_cast<Form>(reader.Unsigned());
  const auto block = [&](std::uint64_t size) { return reader.Skip(size), Value{form}; };
  switch (form) {
    case Form::kString:
      return {form, 0, reader.String()};
    case Form::kBlock1:
      return block(reader.Fixed<std::uint8_t>());
    case Form::kBlock2:
      return block(reader.Fixed<std::uint16_t>());
    case Form::kBlock4:
      return block(reader.Fixed<std::uint32_t>());
    case Form::kBlock:
    case Form::kExprloc:
      return block(reader.Unsigned());
    case Form::kSdata:
      return {form, reader.Signed()};
    case Form::kAddrx:
    case Form::kGnuAddrIndex:
    case Form::kGnuStrIndex:
    case Form::kLoclistx:
    case Form::kRefUdata:
    case Form::kRnglistx:
    case Form::kStrx:
    case Form::kUdata:
      return {form, reader.Unsigned()};
    default:
      const unsigned size = FixedSize(form, encoding);
      return size != kSizeVaries ? Value{form, reader.Word(size)} : (reader.Fail(), Value());
  }
}

std::string TextOf(const Value& value, const Sections& sections) {
  if (value.form == Form::kStrp) return sections.str.StringAt(value.number);
  if (value.form == Form::kLineStrp) return sections.line_str.StringAt(value.number);
  return std::string(value.text);
}

}  // namespace internal::dwarf
ENFORCE_INTERNAL_END_NAMESPACE
