templates:
  infobox_settlement:
    aliases: [infobox_city, infobox_town]
    fields:
      population_total: {dated_by: [population_as_of], references: [population_footnotes], keeps: 10, property: P1082, census: true}
      leader_name#: {holder: true, property: P6}
  infobox_company:
    fields:
      revenue: {dated_by: [revenue_year], keeps: 1, property: P2139, group: finances}
      num_employees: {dated_by: [num_employees_year], keeps: 2, property: P1128}
