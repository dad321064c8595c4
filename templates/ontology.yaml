# The 36 regions and 68 findings of Chest ImaGenome that EHRXQA uses, with Chest ImaGenome's names.
# The parents and the allowed regions are model-written. A build from Chest ImaGenome reads them
# from its `semantics` directory instead.

# Each region, with the regions that contain it.
regions:
  right lung: []
  right apical zone: [right lung]
  right upper lung zone: [right lung]
  right mid lung zone: [right lung]
  right lower lung zone: [right lung]
  right hilar structures: [right lung]
  right costophrenic angle: [right lung]
  left lung: []
  left apical zone: [left lung]
  left upper lung zone: [left lung]
  left mid lung zone: [left lung]
  left lower lung zone: [left lung]
  left hilar structures: [left lung]
  left costophrenic angle: [left lung]
  mediastinum: []
  upper mediastinum: [mediastinum]
  aortic arch: [mediastinum]
  svc: [mediastinum]
  cardiac silhouette: [mediastinum]
  cavoatrial junction: [mediastinum]
  right atrium: [cardiac silhouette]
  trachea: []
  carina: []
  neck: []
  spine: []
  abdomen: []
  right hemidiaphragm: []
  left hemidiaphragm: []
  right clavicle: []
  left clavicle: []
  right shoulder: []
  left shoulder: []
  right chest wall: []
  left chest wall: []
  right breast: []
  left breast: []

# Findings by category. A finding is also allowed wherever one of its children is, and in every
# region that contains an allowed region.
findings:
  anatomicalfinding:
    lung opacity: {regions: [right hilar structures, left hilar structures]}
    airspace opacity:
      parents: [lung opacity]
      regions: &lung_fields
        - right apical zone
        - right upper lung zone
        - right mid lung zone
        - right lower lung zone
        - right hilar structures
        - right costophrenic angle
        - left apical zone
        - left upper lung zone
        - left mid lung zone
        - left lower lung zone
        - left hilar structures
        - left costophrenic angle
    consolidation: {parents: [lung opacity], regions: *lung_fields}
    infiltration: {parents: [lung opacity], regions: *lung_fields}
    atelectasis: {parents: [lung opacity], regions: *lung_fields}
    linear/patchy atelectasis: {parents: [atelectasis], regions: *lung_fields}
    lobar/segmental collapse:
      parents: [atelectasis]
      regions: &lung_zones
        - right apical zone
        - right upper lung zone
        - right mid lung zone
        - right lower lung zone
        - left apical zone
        - left upper lung zone
        - left mid lung zone
        - left lower lung zone
    pulmonary edema/hazy opacity: {parents: [lung opacity], regions: *lung_fields}
    increased reticular markings/ild pattern: {parents: [lung opacity], regions: *lung_fields}
    pleural/parenchymal scarring: {parents: [lung opacity], regions: *lung_fields}
    lung lesion: {parents: [lung opacity], regions: *lung_fields}
    mass/nodule (not otherwise specified): {parents: [lung lesion], regions: *lung_fields}
    multiple masses/nodules: {parents: [lung lesion], regions: *lung_fields}
    calcified nodule: {parents: [lung lesion], regions: *lung_fields}
    cyst/bullae: {regions: *lung_zones}
    hyperaeration: {regions: *lung_zones}
    vascular congestion:
      regions: &hila [right hilar structures, left hilar structures]
    vascular redistribution:
      regions:
        - right hilar structures
        - right upper lung zone
        - left hilar structures
        - left upper lung zone
    enlarged hilum: {regions: *hila}
    pleural effusion:
      parents: [lung opacity]
      regions: &pleura
        - right apical zone
        - right upper lung zone
        - right mid lung zone
        - right lower lung zone
        - right costophrenic angle
        - left apical zone
        - left upper lung zone
        - left mid lung zone
        - left lower lung zone
        - left costophrenic angle
    costophrenic angle blunting: {regions: [right costophrenic angle, left costophrenic angle]}
    pneumothorax: {regions: *pleura}
    hydropneumothorax: {parents: [pneumothorax, pleural effusion], regions: *pleura}
    enlarged cardiac silhouette: {regions: [cardiac silhouette]}
    mediastinal displacement: {regions: [upper mediastinum, cardiac silhouette, trachea]}
    mediastinal widening: {regions: [upper mediastinum]}
    superior mediastinal mass/enlargement: {regions: [upper mediastinum]}
    pneumomediastinum: {regions: [upper mediastinum, cardiac silhouette, neck]}
    tortuous aorta: {regions: [aortic arch]}
    vascular calcification: {regions: [aortic arch, cardiac silhouette, neck]}
    elevated hemidiaphragm: {regions: [right hemidiaphragm, left hemidiaphragm]}
    hernia: {regions: [mediastinum, abdomen, right hemidiaphragm, left hemidiaphragm]}
    sub-diaphragmatic air: {regions: [abdomen, right hemidiaphragm, left hemidiaphragm]}
    subcutaneous air:
      regions: [neck, right chest wall, left chest wall, right shoulder, left shoulder]
    rib fracture: {regions: [right chest wall, left chest wall]}
    clavicle fracture: {regions: [right clavicle, left clavicle]}
    spinal fracture: {regions: [spine]}
    spinal degenerative changes: {regions: [spine]}
    scoliosis: {regions: [spine]}
    shoulder osteoarthritis: {regions: [right shoulder, left shoulder]}
    bone lesion:
      regions:
        - spine
        - right clavicle
        - right shoulder
        - right chest wall
        - left clavicle
        - left shoulder
        - left chest wall
  disease:
    pneumonia: {regions: *lung_fields}
    aspiration: {regions: *lung_fields}
    alveolar hemorrhage: {regions: *lung_zones}
    copd/emphysema: {regions: *lung_zones}
    interstitial lung disease: {regions: *lung_fields}
    granulomatous disease: {regions: *lung_fields}
    lung cancer: {regions: *lung_fields}
    fluid overload/heart failure:
      regions: [right hilar structures, left hilar structures, cardiac silhouette]
    pericardial effusion: {regions: [cardiac silhouette]}
    goiter: {regions: [neck, upper mediastinum]}
  device:
    cardiac pacer and wires: {regions: [right chest wall, left chest wall, svc, right atrium]}
    prosthetic valve: {regions: [cardiac silhouette]}
    cabg grafts: {regions: [cardiac silhouette]}
  tubesandlines:
    endotracheal tube: {regions: [neck, trachea, carina]}
    tracheostomy tube: {regions: [neck, trachea, carina]}
    enteric tube: {regions: [neck, mediastinum, abdomen]}
    chest tube: {regions: *pleura}
    mediastinal drain: {regions: [upper mediastinum, cardiac silhouette]}
    ij line: {regions: [neck, svc, cavoatrial junction, right atrium]}
    subclavian line:
      regions: [right clavicle, left clavicle, svc, cavoatrial junction, right atrium]
    picc: {regions: [right shoulder, left shoulder, svc, cavoatrial junction, right atrium]}
    chest port:
      regions: [right chest wall, left chest wall, svc, cavoatrial junction, right atrium]
    swan-ganz catheter:
      regions: [neck, svc, right atrium, right hilar structures, left hilar structures]
    intra-aortic balloon pump: {regions: [aortic arch]}
  technicalassessment:
    low lung volumes: {regions: [right lung, left lung]}
    rotated: {regions: [mediastinum, spine, right clavicle, left clavicle]}
    breast/nipple shadows:
      regions: [right breast, left breast, right lower lung zone, left lower lung zone]
