from dataclasses import astuple
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from records.labs.reading.catalogue import catalogue, match_test
from records.labs.reading.dates import sample_dates
from records.labs.reading.questions import is_a_report
from records.labs.reading.reports import read_text


def rows(text):
    return ["|".join(astuple(row)) for row in read_text(text).rows]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 ★白细胞(WBC) 11.2 ↑ ×10⁹/L 3.5-9.5", ["白细胞(WBC)|11.2|10^9/L|3.5-9.5|high"]),
        ("葡萄糖 ６．８ mmol/L ３．９～６．１", ["葡萄糖|6.8|mmol/L|3.9~6.1|high"]),
        ("1 钾 3.1 mmol/L 3.5-5.3 9 钠 140 mmol/L 137-147", ["钾|3.1|mmol/L|3.5-5.3|low", "钠|140|mmol/L|137-147|"]),
        ("餐后2小时血糖7.9mmol/L（参考值：<7.8）", ["餐后2小时血糖|7.9|mmol/L|<7.8|high"]),
        ("尿蛋白 阳性(+) 阴性\n尿糖 - -", ["尿蛋白|阳性(+)||阴性|abnormal", "尿糖|-||-|"]),
        ("Cholesterol, Total 5,6 H mmol/L <5,2", ["Cholesterol, Total|5.6|mmol/L|<5.2|high"]),
        ("Platelets 250,000 cells/uL 150,000-400,000", ["Platelets|250000|cells/uL|150000-400000|"]),
        ("Glucose 01 112 High mg/dL 70-99", ["Glucose|112|mg/dL|70-99|high"]),
        ("Eosinophils 02 1-6 %", ["Eosinophils|02|%|1-6|"]),
        ("LDL 113 mg/dL\nReference range: <100", ["LDL|113|mg/dL|<100|high"]),
        ("C reactive protein 9 mg/L\nAbove range. 5 mg/L is the limit.", ["C reactive protein|9|mg/L||"]),
        ("CA 125 12 U/mL 0-35", ["CA 125|12|U/mL|0-35|"]),
        ("Glucose (mmol/L): 5.4", ["Glucose|5.4|mmol/L||"]),
        ("Base excess -4.1 mmol/L -3-3", ["Base excess|-4.1|mmol/L|-3-3|low"]),
        ("Test\tRange\tResult\tUnit\nCRP\t<5\t<0.5\tmg/L", ["CRP|<0.5|mg/L|<5|"]),
        ("Test | Previous | Result | Units\nALT | 55 | 30 | U/L", ["ALT|30|U/L||"]),
        ("Thyroid stimulating  2.1  mIU/L\nhormone", ["Thyroid stimulating hormone|2.1|mIU/L||"]),
        ("血红蛋白  120  g/L  男:130-175 女:115-150", ["血红蛋白|120|g/L|男:130-175 女:115-150|"]),
        ("抗体\n>600 ↑\n参考范围：0-34 IU/mL", ["抗体|>600|IU/mL|0-34|high"]),
        ("eGFR\nNormal range: above >60 mL/min\nValue\n52\nLow", ["eGFR|52|mL/min|>60|low"]),
        ("患者吴示例，男，71岁。生化：钾 3.2mmol/L↓，白蛋白 36g/L。", ["钾|3.2|mmol/L||low", "白蛋白|36|g/L||"]),
        ("D-二聚体 0.86 mg/L FEU 0-0.55", ["D-二聚体|0.86|mg/L FEU|0-0.55|high"]),
        ("促卵泡激素  60.2  IU/L  卵泡期：3.5-12.5\n绝经期：25.8-134.8", ["促卵泡激素|60.2|IU/L|卵泡期:3.5-12.5|"]),
        ("eGFR per 1.73 square metres 78 mL/min", ["eGFR per 1.73 square metres|78|mL/min||"]),
        ("项目\t结果\t单位\n谷草/谷丙\t0.62\nABO血型\tB型", ["谷草/谷丙|0.62|||", "ABO血型|B型|||"]),
        ("Test\tPlatform\tResult\tUnit\nLipase\tECLIA\t40\tU/L", ["Lipase|40|U/L||"]),
        ("Cancer Antigen 125 30.5 U/mL <35", ["Cancer Antigen 125|30.5|U/mL|<35|"]),
        ("Test\tResult\tRange\nValues above 200 mg/dL are repeated.\nDesk\t8-17\t555-0142", []),
        ("肌酐\n88\numol/L\n57-97\n尿酸\n500\numol/L", ["肌酐|88|umol/L|57-97|", "尿酸|500|umol/L||"]),
    ],
)
def test_it_reads_rows_as_they_are_printed(text, expected):
    assert rows(text) == expected


def test_it_makes_no_row_of_a_header():
    header = "姓名：赵示例 年龄 67 床号 12-3\nJo Sample 54 F 555-1234\nSample, Jo 110101195804230011 5 %\nWard 7\n"
    assert rows(f"{header}ALT 30 U/L 9-50\nPage 1 of 2\nTel 555 100-200") == ["ALT|30|U/L|9-50|"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("姓名：赵示例性别：男\n赵示例 脂肪酶 40 U/L 13-60\n赵示例 68 % 1-100", ["脂肪酶"]),
        ("Name: WHITE, Jo\nJo White Lipase 40 U/L\nWhite cell count 5 10^9/L", ["Lipase", "White cell count"]),
    ],
)
def test_it_takes_the_patients_name_out_of_a_row(text, names):
    assert [row.name for row in read_text(text).rows] == names


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"19.,-<()+%/:* \t\n钾H↑", "mmol/L", "ALT", "阴性", "项目  结果", "2026"])))
def test_it_gives_only_rows_with_a_name_and_a_value(pieces):
    assert all(row.name and row.value for row in read_text("".join(pieces)).rows)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("报告时间 2026-03-06 采样时间：2026年3月5日", [date(2026, 3, 5)]),
        ("DOB: 25/01/1960 Collected: 03/04/2026", [date(2026, 4, 3)]),
        ("Collected: 03/04/2026", [date(2026, 3, 4), date(2026, 4, 3)]),
        ("Date of birth 2 Feb 1954", []),
    ],
)
def test_it_finds_the_day_of_the_sample_and_does_not_guess(text, expected):
    assert sample_dates(text) == expected


@pytest.mark.parametrize(
    ("name", "unit", "key"),
    [
        ("Haemoglobin A1c (IFCC)", "mmol/mol", "hba1c"),
        ("GLU 血清葡萄糖", "mg/dl", "glucose"),
        ("HAEMOGLOBIN (g/L)", "g/L", "hemoglobin"),
        ("Platelets", "/mm3", "platelets"),
        ("Neutrophils", "K/uL", "neutrophils"),
        ("中性粒细胞%", "%", "neutrophils_share"),
        ("Glucose (urine)", "mg/dL", None),
        ("白细胞", "/HPF", None),
        ("Creatine kinase MB", "U/L", None),
    ],
)
def test_it_matches_a_test_by_name_and_unit(name, unit, key):
    assert match_test(name, unit) == catalogue().get(key)


def test_it_knows_every_name_in_the_catalogue_as_its_own_test():
    for test in catalogue().values():
        assert {match_test(name, next(iter(test.factors))).key for name in test.names} == {test.key}


def test_it_has_loinc_codes_with_right_check_digits():
    for code in {code for test in catalogue().values() for code in test.loincs.values()}:
        digits = [int(digit) * (1 + at % 2) for at, digit in enumerate(code.replace("-", "")[::-1])]
        assert sum(digit // 10 + digit % 10 for digit in digits) % 10 == 0, code


def test_it_tells_a_pasted_report_from_talk_about_results():
    assert is_a_report("姓名：赵示例 病历号：123456 白细胞 5.6 10^9/L 3.5-9.5")
    assert is_a_report("患者吴示例，男，71岁。生化：谷丙转氨酶 62U/L")
    assert not is_a_report("我爸，男，71岁，糖化血红蛋白 7.4% 高吗")
    assert not is_a_report("My doctor says my LDL is 3.9 mmol/L and HDL 1.0 mmol/L. Is that bad?")
    assert not is_a_report("Mon 128/82\nTue 131/85\nWed 7-8 glucose 5.6 mmol/L\nThu 6.1 mmol/L")
