"""A small MIMIC-IV database with one example of each irregularity."""

import pytest

from generator.sources.mimic_iv import reader

CSV_BY_TABLE = {
    "patients": """subject_id,gender,anchor_age,anchor_year,dod
        1,F,50,2150,
        2,M,91,2150,
        3,M,30,2150,""",
    "admissions": """subject_id,hadm_id,admittime,dischtime,deathtime,edregtime,\
hospital_expire_flag,admission_type,admission_location,discharge_location,insurance,language,\
marital_status
        1,10,2150-03-01 10:00:00,2150-03-05 12:00:00,,2150-03-01 06:00:00,0,URGENT,PACU,HOME,X,?,
        1,11,2150-06-02 10:00:00,2150-06-01 12:00:00,,,0,URGENT,PACU,HOME,X,?,
        2,20,2150-03-01 10:00:00,2150-03-03 12:00:00,2150-03-03 11:00:00,,1,URGENT,OR,DIED,X,EN,""",
    "icustays": """subject_id,hadm_id,stay_id,first_careunit,last_careunit,intime,outtime
        1,10,100,MICU,SICU,2150-03-01 12:00:00,2150-03-04 12:00:00""",
    "transfers": """subject_id,hadm_id,transfer_id,eventtype,careunit,intime,outtime
        1,,1,ED,Emergency Department,2150-01-01 06:00:00,2150-01-01 09:00:00
        1,,3,ED,Emergency Department,2150-09-01 06:00:00,
        1,10,4,transfer,UNKNOWN,2150-03-04 12:00:00,2150-03-05 12:00:00
        1,10,2,discharge,UNKNOWN,2150-03-05 12:00:00,""",
    "d_icd_diagnoses": """icd_code,icd_version,long_title
        0389,9,Unspecified septicemia
        V100,9,History of a digestive cancer
        V100,10,Cyclist injured by an animal
        G20,10,Parkinson's disease
        K100,10,Other  disorder
        M100,10,Other disorder
        A000,10,Cholera""",
    "diagnoses_icd": """subject_id,hadm_id,icd_code,icd_version
        1,10,0389,9
        1,10,0389,9
        1,10,V100,9
        2,20,V100,10
        2,20,G20,10
        2,20,K100,10
        2,20,M100,10
        2,20,ZZZ,10
        2,20,K109,10
        1,11,G20,10
        1,20,G20,10""",
    "prescriptions": """subject_id,hadm_id,pharmacy_id,starttime,stoptime,drug_type,drug,\
dose_val_rx,dose_unit_rx,route
        1,10,1,2150-03-02 08:00:00,2150-03-03 08:00:00,MAIN,Heparin,"25,000",UNIT,IV
        1,10,1,2150-03-02 08:00:00,2150-03-03 08:00:00,BASE,5% Dextrose,250,mL,IV
        1,10,2,2150-03-02 08:00:00,2150-03-03 08:00:00,BASE,Lactated Ringers,1000,mL,IV
        1,10,3,2150-03-02 08:00:00,2150-03-03 08:00:00,MAIN,Acetaminophen,325-650,mg,PO
        1,10,4,2150-03-02 08:00:00,2150-03-03 08:00:00,MAIN,LORazepam,0.5,mg,PO
        1,10,5,2150-03-02 08:00:00,2150-03-03 08:00:00,MAIN,Lorazepam,0.5,mg,PO
        1,10,6,2150-03-02 08:00:00,2150-03-03 08:00:00,MAIN,Insulin,0,UNIT,SC
        1,10,7,2150-03-02 08:00:00,2150-03-02 07:00:00,MAIN,Aspirin,81,mg,PO
        1,10,8,,,MAIN,Aspirin,81,mg,PO""",
    "d_labitems": """itemid,label,fluid,category
        1,Glucose,Blood,Chemistry
        2,Glucose,Blood,Blood Gas
        3,Glucose,Urine,Hematology
        4,"Glucose, CSF",Cerebrospinal Fluid,Chemistry
        5,D-Dimer,Blood,Chemistry
        6,Temperature,Blood,Blood Gas
        7,,Blood,Chemistry""",
    "labevents": """subject_id,hadm_id,itemid,charttime,value,valuenum,valueuom,ref_range_lower,\
ref_range_upper
        1,10,1,2150-03-01 07:00:00,___,101,mg/dL,70,100
        1,,2,2150-03-05 12:00:00,102,102,mg/dL,,
        1,,1,2150-03-05 12:00:01,103,103,,,
        1,,3,2150-02-01 08:00:00,NEG,,mg/dL,,
        1,10,4,2150-03-02 08:00:00,60,60,mg/dL,,
        1,10,5,2150-03-02 08:00:00,500,500,ng/mL,,
        1,10,5,2150-03-03 08:00:00,900,900,ng/mL FEU,,
        1,10,6,2150-03-03 08:00:00,37,37,,,
        1,10,7,2150-03-03 08:00:00,1,1,ng/mL,,
        1,10,4,2150-03-03 08:00:00,>100,100,mg/dL,,
        1,10,4,2150-03-04 08:00:00,NotDone,,mg/dL,,""",
    "microbiologyevents": """subject_id,hadm_id,micro_specimen_id,chartdate,charttime,\
spec_type_desc,test_name,org_name
        1,,1,2150-03-02,2150-03-02 09:00:00,URINE,CULTURE,E. COLI
        1,,1,2150-03-02,2150-03-02 09:00:00,URINE,CULTURE,E. COLI
        1,,1,2150-03-02,2150-03-02 09:00:00,URINE,CULTURE,YEAST
        1,,1,2150-03-02,2150-03-02 09:00:00,URINE,CULTURE,
        1,,1,2150-03-02,2150-03-02 09:00:00,URINE,GRAM STAIN,
        1,,2,2150-04-02,,SWAB,CULTURE,
        1,,3,2150-04-03,,SWAB,CULTURE,CANCELLED""",
    "d_items": """itemid,label,abbreviation,linksto,category
        225158,NaCl 0.9%,NS,inputevents,Fluids
        221906,Norepinephrine,Levo,inputevents,Medications
        221907,Levofloxacin,Levo,inputevents,Medications
        226559,Foley cath,Foley-cath,outputevents,Output
        227488,GU Irrigant Volume In,GU In,outputevents,Output
        223761,Temperature Fahrenheit,Temp F,chartevents,Routine Vital Signs""",
    "chartevents": """subject_id,hadm_id,stay_id,charttime,itemid,valuenum
        1,10,100,2150-03-02 01:00:00,223761,98.6
        1,10,100,2150-03-02 02:00:00,223762,99
        1,10,100,2150-03-02 02:00:00,223761,104
        1,10,100,2150-03-02 03:00:00,220179,118
        1,10,100,2150-03-02 03:00:00,220050,121
        1,10,100,2150-03-02 04:00:00,220179,110
        1,10,100,2150-03-02 05:00:00,226707,70
        1,10,100,2150-03-02 06:00:00,220739,4
        1,10,999,2150-02-02 07:00:00,220045,80
        1,,,2150-03-02 08:00:00,220045,81
        1,10,100,2150-03-02 09:00:00,220045,9999
        1,10,100,2150-03-02 10:00:00,220045,""",
    "inputevents": """subject_id,hadm_id,stay_id,starttime,endtime,itemid,amount,amountuom,\
totalamount,statusdescription
        1,10,100,2150-03-02 01:00:00,2150-03-02 02:00:00,225158,100.0000001,ml,250,Changed
        1,10,100,2150-03-02 01:00:00,2150-03-02 02:00:00,221906,2,mg,250,Changed
        1,10,100,2150-03-02 02:00:00,2150-03-02 03:00:00,225158,0.15,L,250,FinishedRunning
        1,10,100,2150-03-02 03:00:00,2150-03-02 04:00:00,225158,999,ml,999,Rewritten
        1,10,100,2150-03-02 04:00:00,2150-03-02 05:00:00,225158,,ml,250,Stopped
        1,10,100,2150-03-02 05:00:00,2150-03-02 06:00:00,225158,20,cc,250,Stopped
        1,10,100,2150-03-02 06:00:00,2150-03-02 07:00:00,225158,0,ml,250,Stopped""",
    "outputevents": """subject_id,hadm_id,stay_id,charttime,itemid,value,valueuom
        1,10,100,2150-03-02 01:00:00,226559,0,ml
        1,10,100,2150-03-02 02:00:00,226559,40,
        1,10,100,2150-03-02 03:00:00,226559,,ml
        1,10,100,2150-03-02 05:00:00,227488,30,mL""",
}


@pytest.fixture(scope="session")
def csv_by_table():
    return CSV_BY_TABLE


@pytest.fixture(scope="session")
def context(read_csv_source):
    context, _ = read_csv_source(reader, CSV_BY_TABLE)
    return context


@pytest.fixture(scope="session")
def find_rows(find_irregular_rows):
    return find_irregular_rows(reader, CSV_BY_TABLE)


@pytest.fixture(scope="session")
def minimal_csv_by_table():
    """The required tables, to which a test adds its own."""
    return {table: CSV_BY_TABLE[table] for table in ("patients", "admissions")}
