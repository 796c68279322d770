#include "generator/words.hpp"

#include <algorithm>
#include <string_view>

namespace redseal::generator::words {
namespace {

/// One of the choices between the bars.
std::u32string one_of(Random& random, std::u32string_view choices) {
  for (int skip = random.integer(0, std::count(choices.begin(), choices.end(), U'|')); skip > 0; --skip) {
    choices.remove_prefix(choices.find(U'|') + 1);
  }
  return std::u32string(choices.substr(0, choices.find(U'|')));
}

std::u32string one_of_each(Random& random, std::initializer_list<std::u32string_view> parts) {
  std::u32string text;
  for (const std::u32string_view choices : parts) text += one_of(random, choices);
  return text;
}

std::u32string characters(Random& random, std::u32string_view alphabet, int count) {
  std::u32string text;
  while (count-- > 0) text += random.pick(alphabet);
  return text;
}

}  // namespace

std::u32string organisation(Random& random) {
  return one_of_each(
      random, {U"云岫市|澜汀市|栖鹭县|霁川|望舒湾|砚溪省青梧市|岚屿|鹤汀新区", U"|星槎|墨禾|知篱|橙屿|远黛|拾穗|澄砚",
               U"科技|建筑工程|商贸|物流|文化传播|精密机械|农业发展|测绘|食品",
               U"有限公司|有限公司|股份有限公司|研究院|管理局|协会|服务中心"});
}

std::u32string latin_organisation(Random& random) {
  if (random.chance(0.5)) {
    return one_of_each(random, {U"CÔNG TY TNHH |HỢP TÁC XÃ |TRUNG TÂM ", U"MÂY LAM|SÔNG TRĂNG BẠC|ĐỒI GIÓ TÍM"});
  }
  return one_of_each(random, {U"QUILLMERE |TARNWICK |OSSLEBY |VELLOWAY ", U"TRADING|FREIGHT|PAPER MILLS|SURVEYS",
                              U" LTD| CO.| LIMITED"});
}

std::u32string latin_department(Random& random) {
  return one_of(random, U"VĂN PHÒNG|KẾ TOÁN|DỊCH VỤ|THƯƠNG MẠI|XÂY DỰNG|ACCOUNTS|REGISTRY|HEAD OFFICE|EXPORT");
}

std::u32string brand(Random& random) {
  return one_of(random, U"Quillmere|TARNWICK|Ossleby|VELLOWAY|星槎科技|墨禾|知篱书店|橙屿银行|QM|TW");
}

std::u32string purpose(Random& random) {
  return one_of(random, U"合同专用章|财务专用章|发票专用章|业务专用章|人力资源部|检验专用章|办公室");
}

std::u32string title(Random& random) {
  return one_of(random,
                U"采购合同|关于年度检查的通知|荣誉证书|验收报告|服务协议|收款凭证|会议纪要|授权委托书|结业证书");
}

std::u32string status(Random& random) {
  return one_of(random,
                U"PAID|PAID|RECEIVED|APPROVED|COPY|ORIGINAL|POSTED|VOID|CONFIDENTIAL|现金收讫|已审核|作废|受控文件|"
                U"与原件一致|領収済|社外秘|請求書在中|원본대조필|ĐÃ THU TIỀN|BEZAHLT|PAYÉ|URGENT");
}

std::u32string date(Random& random) {
  return one_of_each(random, {U"2019|2021|2024|二〇二三", U"年", U"3|5|8|11|12", U"月", U"2|9|16|24|30", U"日"});
}

std::u32string latin_date(Random& random) {
  return one_of_each(random, {U"04|12|19|27", U" JAN | MAR | JUL | OCT ", U"2018|2021|2024"});
}

std::u32string numeric_date(Random& random) {
  return one_of_each(random, {U"'19|'24|2021|112|R6", U".", U"03|5|08|11", U".", U"02|9|16|30"});
}

std::u32string desk(Random& random) {
  return one_of(random, U"受付|検査|経理部|承認|総務課|領収|收文|접수|확인|QC|QA 07");
}

std::u32string hangul(Random& random, int count) {
  return characters(random, U"주식회사대표이인장관청구름솔빛물결학교협동조합", count);
}

std::u32string digits(Random& random, int count) { return characters(random, U"0123456789", count); }

std::u32string classical(Random& random, int count) {
  return characters(random, U"山水清風明月松雲書畫珍藏寶鑑堂齋神社宮寺奉拝福壽春秋竹泉靜觀長樂萬古印記和光龍鶴", count);
}

std::u32string phrase(Random& random, bool english) {
  if (english) {
    return one_of(
               random,
               U"the supplier|shall deliver|all goods|within thirty days|of the order|and the buyer|agrees to pay|"
               U"the full amount|on receipt|of each invoice|under this contract|both parties|must keep|a signed copy|"
               U"for five years|unless stated|in writing|before the end|of the quarter|with every report") +
           U' ';
  }
  return one_of_each(
      random, {U"甲乙双方|本合同|各有关单位|供货方|申请材料|项目经费|验收结果|其他事项",
               U"应当按照约定|须在十五日内|经协商一致后|根据实际情况|自签订之日起|",
               U"办理相关手续|支付全部款项|提交书面报告|承担相应责任|完成检查工作|具有同等效力", U"，|，|。|；"});
}

}  // namespace redseal::generator::words
