stored.highest:
  - Give the peak {item} of patient {patient} {window}.
